"""The document tree: the content of books, sheets and cards as plain data, which every output format reads."""
