"""What goes in a book, on a sheet or in a packet: games and characters as document trees."""
