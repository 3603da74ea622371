"""The schema, the graph of a text, and every query."""
