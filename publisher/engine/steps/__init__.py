"""One class for each kind of step in a game's recipe. `base.py` says what they share, and `registry.py` lists them."""
