"""The public function that gives the exact odds of dice, or of a comparison. It needs no game."""

import re
from typing import Any

from publisher import limits
from publisher.api import arguments
from publisher.dice.comparison import parse_dice_or_comparison
from publisher.dice.odds_data import odds_data
from publisher.errors import Fault, UsageError, quote
from publisher.game.game import Game

_LEVEL = re.compile(r"\blevel\b", re.IGNORECASE)


def dice_odds(dice: str, game: Game | None = None, *, level: int | None = None) -> dict[str, Any]:
    """Returns the data of `publish odds DICE --format json`, for dice or a comparison such as `2d10 > d6+2`.

    A `game` only lends its language's letter for dice. `level` is the value of that word, as in `(level)d8`.
    """
    text = arguments.text("dice", dice)
    letter = "d" if game is None else arguments.instance("game", game, Game).conventions.die_letter
    if level is not None:
        text, mentions = _LEVEL.subn(str(arguments.number("level", level, 0, limits.LEVEL)), text)
        if not mentions:
            raise UsageError(f"{quote(text)} does not depend on the level.", "Drop `level=…`.")
    elif _LEVEL.search(text):
        raise UsageError(f"{quote(text)} depends on the level.", "Give one, such as `level=3`.")
    try:
        return odds_data(parse_dice_or_comparison(text, letter))
    except Fault as fault:
        raise fault.at(None) from None


def is_dice_or_comparison(text: str) -> bool:
    """Tells whether a text is dice or a comparison that can be read, once it is given a level."""
    try:
        parse_dice_or_comparison(_LEVEL.sub("1", text), "d")
    except Fault:
        return False
    return True


def has_dice(text: str, letter: str) -> bool:
    """Tells whether a text has dice anywhere in it, whether or not the rest can be read."""
    return bool(re.search(rf"(?i)(?<![^\W\dx])[d{letter}](?:[\d%]|f\b)", text))
