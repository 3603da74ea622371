"""Settings, the connection and the local server."""
