"""How things are drawn. Layout measures everything into boxes, and only `document.py` turns them into a file."""
