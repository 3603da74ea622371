"""The HTTP service: it parses a request, calls a verb, and answers."""
