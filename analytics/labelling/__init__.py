"""Sentiment and any other classes of texts, and their shares."""
