"""Takes what draws one page of a PDF, and nothing else that the file holds."""
