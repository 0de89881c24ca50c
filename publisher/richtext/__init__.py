"""Text within a line, as one tree that Markdown makes, formulas fill in, and every exporter reads."""
