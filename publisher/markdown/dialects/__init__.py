"""One adapter for each tool whose Markdown is read. Each turns that tool's syntax into the core's events."""
