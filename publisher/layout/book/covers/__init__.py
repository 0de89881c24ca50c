"""Sets a book's covers, its spine and its title page, from its theme's design and its author's pictures."""
