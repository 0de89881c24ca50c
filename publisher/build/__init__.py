"""The whole pipeline, from a game or a party to a finished document."""
