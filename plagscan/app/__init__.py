"""The desktop app: a local server over the public API and the report's own pages."""
