"""What differs from one human language to the next: quotes, capitals, numbers and alphabetical order."""
