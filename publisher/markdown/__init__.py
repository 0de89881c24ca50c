"""Reads Markdown into blocks: a small CommonMark core, and an adapter in `dialects` for each tool's own syntax."""
