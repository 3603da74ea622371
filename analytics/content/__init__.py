"""What texts are about: keywords, summaries and topics."""
