"""Finds the pages that a website's builder would not publish, so that the book leaves them out too."""
