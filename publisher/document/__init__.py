"""The document tree: what things are, each with its place in the files. Data only; it knows no output format."""
