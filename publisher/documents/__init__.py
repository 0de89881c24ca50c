"""What goes on a page: a game's sheet, book and packet, filled in and turned into blocks."""
