"""Tables on either side of each threshold in the table parser. All stand in one manuscript, which is loaded once."""

import re

import pytest

import publisher
from tests import pages
from tests.game.tables.helpers import full_message, markdown, page, results
from tests.support import write_files


def numbered(head, rolls):
    """A table whose results are the letters from a, one for each roll."""
    return " / ".join([f"{head}|Find", *(f"{roll}|{chr(97 + index)}" for index, roll in enumerate(rolls.split()))])


def digits(sides, heads):
    faces = range(1, sides + 1)
    return " / ".join([f"{heads}|Find", *(f"{tens}|{units}|x" for tens in faces for units in faces)])


# What is typed, with any text above it before `>>` and any attribute after `<<`. Then the die, and the names that can
# come up, or "refused" or "mistake"; and words of the message, if there is one.
READINGS = {
    # Heads
    numbered("Die roll:", "1 3 4"): ("d4", "mistake", "no row for 2"),
    numbered("d4 result", "1"): ("d4", "mistake", "no row for 2"),
    numbered("Roll a d4", "1"): ("d4", "mistake", "no row for 2"),
    numbered("Sky (d4)", "1 2 3"): ("d4", "mistake", "no row for 4"),
    numbered("Sky (d4)", "1 2"): (None, "a b", ""),
    numbered("Sky (d8)", "1-2 3"): ("d8", "mistake", "no row for 4"),
    numbered("Sky (2d2)", "3 4"): ("2d2", "mistake", "no row for 2"),
    numbered("Sky (d4)", "4 5 6 7"): (None, "a b c d", ""),
    numbered("Sky (d4)", "1 1 1 2"): (None, "1 2", ""),
    numbered("d4 - Sky", "1-3 4"): ("d4", "a b", ""),
    numbered("d4-Wits", "1-3 4"): ("d4-Wits", "refused", "only the die"),
    numbered("Wits + d4", "1-3 4"): ("Wits + d4", "refused", "only the die"),
    numbered("2D", "2-7 8-12"): ("2d6", "a b", ""),
    numbered("3dF", "-3..0 1+"): ("3dF", "a b", ""),
    numbered("dF", "-1 0+"): ("dF", "a b", ""),
    numbered("Roll", "Hit Save"): (None, "refused", "which is not a roll"),
    numbered("Roll", "Hit 1-3 Save"): (None, "refused", "which is not a roll"),
    numbered("Roll", "1-3 Save"): (None, "refused", "“Save” is not one"),
    numbered("d4", "Skull Star"): ("d4", "mistake", "not a number"),
    "d4 / Eel / Toad": (None, "Eel Toad", ""),
    "Roll / 1-3 / 4": (None, "refused", "has ranges under “Roll”"),
    "2d2 / Eel / Toad / Boot": ("2d2", "Boot Eel Toad", ""),
    "Name (d3)|Job / Al|x / Bo|y / Cy|z": (None, "Al Bo Cy", ""),
    # A first column with no head, or one such as #
    numbered("#", "1 2 4"): ("d4", "mistake", "no row for 3"),
    numbered("#", "1 2 6"): (None, "a b c", ""),
    numbered("#", "1 2 5"): ("d5", "mistake", "no row for 3, 4"),
    numbered("#", "1-2 8"): (None, "refused", "has ranges"),
    numbered("#", "1 2 2 4"): ("d4", "mistake", "two rows for 2"),
    numbered("#", "1 2 2"): (None, "1 2", "not read as rolls"),
    numbered("#", "4 2-3 1"): ("d4", "a b c", ""),
    numbered("#", "3 2 1"): (None, "1 2 3", "from “3” down"),
    numbered("#", "1 2 x 4"): (None, "refused", "“x” is not one"),
    numbered("#", "1 2 x y 5"): (None, "refused", "“x” is not one"),
    numbered("#", "1 x y"): (None, "1 x y", ""),
    numbered("#", "1 x"): (None, "1 x", "not read as rolls"),
    "#|Find / |a / 1|b / 2|c": (None, " 1 2", "from “1” down"),
    "#|Size / 3|1 / 2|2 / 1|3": (None, "1 2 3", ""),
    numbered("#", "2-3 4-5"): (None, "refused", "from 2 to 5"),
    numbered("#", "0-1 2"): (None, "refused", "from 0 to 2"),
    # The die that the rolls imply
    numbered("Roll", "1 2"): ("d2", "a b", ""),
    numbered("Roll", "1"): (None, "refused", "from 1 to 1"),
    numbered("Roll", "0-499 500-999"): ("d1000", "a b", ""),
    numbered("Roll", "1-500 501-1000"): ("d1000", "a b", ""),
    numbered("Roll", "1-500 501-1001"): (None, "refused", "no die"),
    numbered("Roll", "1-33 34-66"): (None, "refused", "no die"),
    numbered("Roll", "11-24 31-44"): ("d44", "a b", "first and last"),
    numbered("Roll", "11-48 51-88"): ("d88", "a b", "first and last"),
    numbered("Roll", "2-5 6-8"): ("2d4", "a b", "first and last"),
    numbered("Roll", "4-13 14-24"): ("4d6", "a b", "first and last"),
    numbered("Roll", "2-9 10-16"): ("2d8", "a b", "first and last"),
    numbered("Roll", "2-12 13-24"): ("2d12", "a b", "first and last"),
    numbered("Roll", "2-20 21-40"): ("2d20", "a b", "first and last"),
    numbered("Roll", "5-17 18-30"): (None, "refused", "no die"),
    numbered("Roll", "2-7 8-13"): (None, "refused", "no die"),
    numbered("Roll", "2-7 8-14"): (None, "refused", "no die"),
    numbered("Roll", "0 1 2"): (None, "a b c", ""),
    numbered("Roll", "0 1 3"): (None, "refused", "no die"),
    numbered("Roll", "3+ 4+"): (None, "refused", "no die"),
    "Roll|Find / 2|a / |more / 3|b": (None, "refused", "no die"),
    # Dice in the text above
    "Roll a d6.>>" + numbered("Roll", "1-2 3-4"): ("d4", "a b", "do not fit the d6"),
    "Roll a d20.>>" + numbered("Roll", "1-4 5-7"): ("d7", "a b", "do not fit the d20"),
    "Roll a d12.>>" + numbered("Roll", "1-4 5-7"): ("d12", "mistake", "no row for 8"),
    "Roll a d13.>>" + numbered("Roll", "1-4 5-7"): ("d13", "mistake", "no row for 8"),
    "Roll a d14.>>" + numbered("Roll", "1-4 5-7"): ("d7", "a b", "do not fit"),
    "Roll 2d6.>>" + numbered("Roll", "1-4 5-7"): ("d7", "a b", "do not fit"),
    "Roll a d6.>>" + numbered("Roll", "1-4 5-7"): ("d7", "a b", "do not fit"),
    "Roll a d20.>>" + numbered("Roll", "1-2 4+"): ("d20", "mistake", "no row for 3"),
    "Roll a d4.>>" + numbered("Roll", "-1- 0 1-2 3-4"): ("d4", "c d", ""),
    "Roll a d4.>>" + numbered("Roll", "0 1-2 3-4"): (None, "refused", "no die"),
    "Roll a d10.>>" + numbered("Score", "0-4 5-9"): ("d10", "a b", ""),
    "Roll a d6.>>" + numbered("Score", "0-2 3-5"): (None, "refused", "has ranges"),
    "Roll d4 or 1d4.>>" + numbered("Roll", "1-2 3+"): ("d4", "a b", ""),
    "Use d4 or d6.>>" + numbered("Roll", "1-2 3+"): (None, "refused", "d4 or on d6"),
    "Roll d4 or d6.>>" + numbered("Score", "1-2 3+"): (None, "refused", "d4 or on d6"),
    "Throw a d4.>>" + numbered("Score", "1-2 3+"): ("d4", "a b", ""),
    "It deals d4.>>" + numbered("Score", "1-2 3+"): (None, "refused", "has ranges"),
    "Roll d2x10.>>" + numbered("Score", "1 2"): (None, "a b", ""),
    "Roll d4!.>>" + numbered("Roll", "1-3 5+"): ("d4!", "a b", ""),
    "Roll a d2 for each column.>>" + numbered("d2", "1 2"): ("d2", "a b", ""),
    "Read each column.>>Find|Job|Age / a|b|c": (None, "a", ""),
    "Roll d4.>>" + numbered("Score", "1-2 2 4"): (None, "1–2 2 4", "names d4"),
    "It takes d4.>>" + numbered("Roll", "1-2 2 4"): ("d4", "mistake", "two rows for 2"),
    "Roll d4+d8.>>" + numbered("Roll", "2-6 6 8-12"): ("2d6", "mistake", "two rows for 6"),
    "Roll d6-d4.>>" + numbered("Score", "-3..0 1-5"): ("d6-d4", "a b", ""),
    "Roll 2d6.>>" + numbered("Roll", "1 2-4"): ("d4", "a b", "{die=d4}"),
    # Ranges and rolls
    numbered("d66", "11-20 21-66"): ("d66", "a b", ""),
    numbered("d66", "11-16 17-20 21-66"): ("d66", "mistake", "cannot roll 17–20"),
    numbered("2d6", "1-6 7-12"): ("2d6", "mistake", "cannot roll 1–6"),
    numbered("d4", "0- 1-4"): ("d4", "b", ""),
    numbered("d4", "1-4 5+"): ("d4", "a", ""),
    numbered("d4", "1- 2-3 4-5"): ("d4", "mistake", "cannot roll 4–5"),
    numbered("d4", "0 1-3 4+"): ("d4", "mistake", "cannot roll 0"),
    numbered("d4", "2- 3- 4"): ("d4", "mistake", "two rows for 2"),
    numbered("d4", "1-4 2 3"): ("d4", "mistake", "two rows for 3: this and line"),
    numbered("d20", "1"): ("d20", "mistake", "2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 and more"),
    numbered("d20", "1-8"): ("d20", "mistake", "19, 20 on its"),
    numbered("d4", "1,1 2-4"): ("d4", "mistake", "backwards"),
    numbered("d4", "1-1 2-4."): ("d4", "a b", ""),
    numbered("d4", "<2 >1"): ("d4", "a b", ""),
    numbered("d10", "0 1-8 9-10"): ("d10", "mistake", "cannot roll 0"),
    numbered("d10", "-1- 0 1-10"): ("d10", "c", ""),
    numbered("d10", "0-9"): ("d10", "mistake", "backwards"),
    numbered("d10", "-2..0 1-10 11+"): ("d10", "b", ""),
    numbered("d100", "01-49 50-99 00+"): ("d100", "a b", ""),
    numbered("d20", "1-19 00"): ("d20", "mistake", "cannot roll 00"),
    "d12|Find / 1 0|a / 1-9|b / 11+|c": ("d12", "a b c", ""),
    "d4|Find / |a / |b / |c / |d": ("d4", "a b c d", ""),
    "d2|Find / |a / |b / |c": ("d2", "mistake", "no number left for “c”"),
    "Coins|Find / 1,000|a / 2,000|b": (None, "1,000 2,000", ""),
    # Numbers to look up
    numbered("Level", "1 5 9"): (None, "a b c", ""),
    numbered("Level", "9 5 1"): (None, "1 5 9", ""),
    numbered("Level", "5"): (None, "5", ""),
    numbered("Level", "8-9 1-2"): (None, "refused", "to look a number up in"),
    numbered("Level", "1-4 5-7"): (None, "refused", "has ranges under “Level”, and no die"),
    numbered("Level", "1 3-4"): (None, "refused", "to look a number up in"),
    numbered("Level", "1-2 3-4") + "<<die=none": (None, "a b", ""),
    numbered("Level", "4 3 2 1") + "<<die=d4": ("d4", "a b c d", ""),
    numbered("#", "1 2") + "<<die=none": (None, "a b", ""),
    "Find / a / b / c<<die=2d2": ("2d2", "a b c", ""),
    # Rolls in a later column
    "Find|d4 / a|1-4": ("d4", "a", ""),
    "Find|d4 / a|4 / b|3 / c|1": ("d4", "mistake", "no row for 2"),
    "Find|d4 / a|2 / b|1 / c|4 / d|3": ("d4", "a b c d", ""),
    "Find|d8 / a|1-3 / b|99 / c|7-8": ("d8", "mistake", "cannot roll 99"),
    "#|Find|| / 1|a|l2|b / 4|c||": (None, "a c", "from “l2” down"),
    "Find|d2 / a|1 / b|": ("d2", "mistake", "no row for 2"),
    "Find|Sky|d2 / a|1|1 / b|2|2": ("d2", "a b", ""),
    "Sky|Find|Sky / x|a|1 / y|b|2": (None, "x y", ""),
    "#|Find|#|Job / 1|a|1|x / 2|b|2|y<<roll=#": ("d2", "a b", ""),
    "Find|Rank / a|1 / b|0<<roll=Rank": (None, "a", ""),
    "Find|d8 / a|2 / b|7 / c|4": (None, "a b c", "from “2” down"),
    "Find|d4 / a|1 / b|x / c|3 / d|4": ("d4", "mistake", "not a number"),
    "Find|d4 / a|1 / b|x / c|y / d|4": (None, "a b c d", "from “1” down"),
    "Find|Sky (d2) / a|2 / b|1": ("d2", "a b", ""),
    "Find|Sky (d6) / a|1-2 / b|3": ("d6", "mistake", "no row for 4"),
    "Find|Teeth (d6) / a|1-4 / b|1-2 / c|2-6": (None, "a b c", ""),
    "Find|Chance / a|1-4 / b|1-2": (None, "a b", ""),
    "Chance|Find / 1-4|a / 1-2|b": (None, "1–2 1–4", "overlap or are out of order"),
    "Find|Roll / a|1 / b|8": ("d8", "mistake", "no row for 2"),
    "Find|Roll / a|1 / b|1 / c|2": ("d2", "mistake", "two rows for 1"),
    "Find|Roll / a|7+ / b|9+": (None, "a b", "from “7+” down"),
    "Find|Roll / a|1 / b|9+": (None, "refused", "no die"),
    "Find|Roll / a|Wits / b|Luck": (None, "a b", ""),
    "Find|Result / a|1 / b|2": (None, "a b", ""),
    "d2|Find|Roll / 1|a|3 / 2|b|9": ("d2", "a b", "from “3” down"),
    "d2|Find|Roll / 1|a|1 / 2|b|2": (None, "refused", "“d2” or by “Roll”"),
    "d2|Find|Roll / 1|a|1 / 2|b|3": (None, "refused", "“d2” or by “Roll”"),
    "d2|Find|2d6+Wits / 1|a|6- / 2|b|7+": (None, "refused", "or by “2d6+Wits”"),
    "d2|Find|d4|Job / 1|a|1-3|x / 2|b|4|y<<die=d4": ("d4", "1 2", ""),
    "Day (d2)|Night (d2)|Find / 1|2|a / 2|1|b<<die=d2": (None, "refused", "Night"),
    "d2|Find|Job / 1|a|x / |b|y / 2|c|z<<roll=d2": ("d2", "a;_b c", ""),
    "||| / 1|a|40|x / 2|b|90|y": ("d2", "a b", "from “40” down"),
    "||| / 1|a|2|x / 2|b|1|y": ("d2", "a b", "from “2” down"),
    "|| / 1|a|1 / 2|b|2": ("d2", "a b", ""),
    "|| / 1|1|a / 2|2|b": ("d2", "1 2", "from “1” down"),
    "||| / 1|a|x|y / 2|b|z|w": ("d2", "a b", ""),
    "||| / 1|a|40|x / 2|b|90|y<<die=d2": ("d2", "a b", ""),
    # Rolls in two pieces
    digits(6, "d6|d6"): ("d66", "x", ""),
    digits(8, "d8|d8"): ("d88", "x", ""),
    digits(4, "d4|d4").replace("4|4|x", "4|3|x"): (None, "refused", "a roll for each"),
    digits(4, "HP|Pips"): (None, "1 2 3 4", ""),
    "Min|Max / 1|3 / 4|6": (None, "refused", "has ranges"),
    "Min|Cost|Find / 1|3|a / 2|9|b": (None, "3 9", ""),
    "Cost|Max|Find / 1|9|a / 2|9|b": (None, "9", ""),
    "Min|Max|Find / 11|36|a / 41|66|b": ("d66", "a b", ""),
    "Min|Max|Find / 12|36|a / 37|66|b": (None, "refused", "has ranges under “Min”"),
    "Min|Max|Find / 1|2|a / 90|99|b": (None, "2 99", ""),
    "Min|Max|Find / 3|9|a / 1|8|b": (None, "1 3", ""),
    "Min|Max|Find / 1|1|a / 2|2|b": ("d2", "a b", ""),
    # Folds
    "Level|Find|Level|Find / 1|a|10|c / 5|b|15|d": (None, "a b c d", ""),
    "Level|Find|Level|Find / 1|a|1|c / 5|b|5|d": (None, "1 5", ""),
    "Level|Find|| / 1|a|30|c / 2|b|50|d": (None, "a b", "from “30” down"),
    "Roll|Find|Roll|Cost / 1|a|3|c / 2|b|5|d": (None, "refused", "from 3 to 5"),
    "Roll|Find|Cost|Unit / 1|a|3|gp / 2|b|4|gp": ("d2", "a b", ""),
    "Roll|Find|| / 1|a|3|c / 2|b|5|d": ("d5", "mistake", "no row for 4"),
    "Roll|Find||More / 1|a|3|c / 2|b|4|d": ("d4", "a b c d", ""),
    "Roll|Find||More / 1|a|3|c / 2|b|5|d": (None, "refused", "neither go on"),
    "d4|Find|Note|d4|Find|Note / 1|a||3|c| / 2|b||4|d|": ("d4", "a b c d", ""),
    "||||| / 1|a|x|3|c| / 2|b|y|4|d|": ("d4", "a b c d", ""),
    "d4|Find|d4|Find / 1|a|3|c / 2|b|4|d<<die=d4": ("d4", "a b c d", ""),
    "Arm|Cost|Gear|Cost / a|1|c|3 / b|9|d|4": (None, "a b", ""),
    "||| / a|1|5|3 / b|9|d|4": (None, "a b", ""),
    "||| / a|1|c|x / b|9|d|4": (None, "a b", "from “1” down"),
    "||||| / a|1|x|c|3|y / b|9|x|d|4|y": (None, "a b", "from “1” down"),
    "| / a|b / c|d": (None, "a c", "“a” is taken for a result"),
    "| / a|b": (None, "a", ""),
    "| / a|75% / b|25%": (None, "a b", ""),
    "| / a|≤3 / b|≥4": (None, "refused", "has ranges"),
    # Sideways
    "1-3|4 / a|b": ("d4", "a b", ""),
    "Roll|1|2 / Coins|10|20": ("d2", "10 20", ""),
    "#|1|2 / Coins|10|20": (None, "Coins", ""),
    "#|1|2|3 / Coins|10|20|many": ("d3", "10 20 many", ""),
    "Level|1|2 / Title|a|b": (None, "Title", ""),
    "Find|a|b / #|1|2": (None, "#", ""),
    "d4|1-4 / Find|a": ("d4", "mistake", "not a number"),
    "d4|1-2|x|4 / Find|a|b|c": ("d4", "mistake", "“x” is not"),
    "d4|1|2|| / Find|a|b||": ("d4", "mistake", "no row for 3"),
    "d2|1|2 / Find|a|b / Job|x|y": ("d2", "a b", ""),
    "d3|5|10 / 1|a|b / 2|c|d / 3|e|f": ("d3", "a c e", ""),
    "1|2|3 / 4|2|0": (None, "4", ""),
    # Rows of heads
    "| / **Find**| / a|x / b|y": (None, "a b", ""),
    "|| / **Find**|| / a|x|1 / b|y|2": (None, "Find a b", "is taken for a result"),
    "|| / **Find**|**Job**| / a|x|z": (None, "a", ""),
    "| / Find|Cost / a|$5": (None, "Find a", "is taken for a result"),
    "| / Find|Cost / a|$5 / b|≥9": (None, "a b", ""),
    "| / Find|– / a|5 / b|9": (None, "Find a b", "is taken for a result"),
    "| / Find|Cost / a|5 / b|free": (None, "Find a b", "is taken for a result"),
    "| / Item|Rope / Name|Al": (None, "Item Name", "is taken for a result"),
    "| / Roll|Ask / Luck|Wits / Fate|Grit": (None, "Fate Luck Roll", "is taken for a result"),
    "| / **Eel** pie|**Hot** food / Toad|Cold": (None, "Eel_pie Toad", "is taken for a result"),
    "| / d4|Find / 1-4|a": ("d4", "a", ""),
    "Day|Night| / d2|d2|Find / 1|2|a / 2|1|b": (None, "refused", "“Day d2” or by “Night d2”"),
    "Find|Bite / Eel|d4 / Toad|1 / Pike|5": (None, "Eel Pike Toad", ""),
    "Find|Job / a|x / Find|Job / b|y": (None, "a b", ""),
    "Find / a / Find": (None, "Find a", ""),
    "Find|1 / a|x / Find|1": (None, "Find a", ""),
    "Find|Cost|Find|Cost / a|1|c|3 / b|9||": (None, "a b c", ""),
    "Roll|Find|Roll|Find|| / 1|a|3|c|5|e / 2|b|4|d|6|f": ("d6", "a b c d e f", ""),
    # Grids
    "Waters|1|2 / 1|a|b / 2|c|d": (None, "a c", ""),
    "Roll d44.>>Waters|1-2|3-4 / 1-2|a|b / 3+|c|d": (None, "refused", "has ranges"),
    "Roll d44.>>Roll|1-2|3-4 / 1-2|a|b / 3-4|c|d": ("d44", "a b c d", ""),
    "Roll d2 and d4.>>|1-2|3-4 / 1|a|b / 2|c|d": (None, "refused", "write d2/d4 in its corner"),
    "|1-2|3-4 / 1-2|a|b / 3-4|c|d<<die=d44": ("d44", "a b c d", ""),
    "|1|2 / 1|a|b / 2|c|d<<die=d2": ("d2", "a c", ""),
    "|1|2 / 1|a|b / 2|c|d<<die=none": (None, "a c", ""),
    "|7|8 / 1|a|b / 2|c|d": ("d2", "a c", ""),
    "d2/d6|1-2|3-4 / 1|a|b / 2|c|d": (None, "refused", "or for one cell"),
    # Odds
    "Find|Share / a|50% / b|48%": (None, "a b", ""),
    "Find|Share / a|50% / b|47%": (None, "a b", "same chance"),
    "Find|Share / a|100%": (None, "a", "same chance"),
    "Find|Chance / a|0.5 / b|0.5": (None, "a b", "same chance"),
    "Find|Chance (%) / a|100 / b|0": (None, "a", ""),
    "Find|Chance / a|100% / b|": (None, "a", ""),
    "Find|Odds|Chance / a|often|– / b|seldom|–": (None, "a b", "under “Odds”"),
    "Find|Chance / a|1/2 / b|3/4": (None, "refused", "under “Chance”"),
    "Find|Odds / a|2-3 / b|4-5": (None, "refused", "from 2 to 5"),
    "Find|Weight / a|0 / b|0": (None, "a b", ""),
    "Find|Weight / a|-1 / b|2": (None, "a b", ""),
    "Find|Weight / a|1 / b|": (None, "a b", "same chance"),
    "Find|Weight / a|1 / b|<<roll=Weight": (None, "a", ""),
    "Find|Weight / a|1 / b|2<<roll=Weight": (None, "a b", ""),
    "Find|Cost / a|0 / b|9<<roll=Cost": (None, "b", ""),
    "Find|Cost / a|1/2 / b|1/2": (None, "a b", ""),
    "Weight / 1 / 2": (None, "1 2", ""),
    "Level|Find|Chance / 1|a|100% / 2|b|0%": (None, "a", ""),
    "Level|Wet|Dry / 1|50%|25% / 2|50%|75%": (None, "50%", "same chance"),
    "Find|Odds|Chance / a|1|50% / b|1|50%": (None, "refused", "“Odds” or by “Chance”"),
    "#|Find|Weight / 1-3|a|9 / 4|b|1": ("d4", "a b", ""),
    "#|Find|Weight / 1|a|9 / 2|b|1<<die=d2": ("d2", "a b", ""),
    "Roll|Find|Weight / 1|a|9 / 2|b|1": ("d2", "a b", ""),
    "Find|Level / a|1-2 / b|4 / c|5 / d|6": (None, "refused", "has ranges"),
    "Find|Level / a|1-2 / b|4 / c|5": (None, "a b c", ""),
    "Find|Level / a|1-2 / b|40 / c|50 / d|60": (None, "a b c d", ""),
    "Find|Level / a|1-4 / b|2 / c|3 / d|4": (None, "a b c d", ""),
    "Find|Level / a|1-2 / b|3 / c|x / d|y / e|z": (None, "a b c d e", ""),
    "Find|Least|Note|Most / a|1|x|3 / b|4|y|6": (None, "a b", ""),
    "Find / 1. a / 2. b": (None, "1._a 2._b", ""),
    # Dates
    "Find|Feast / a|3-Jan / b|6": (None, "refused", "the date “3-Jan”"),
    "Find|Feast / a|3-Jan / b|6 / c|never": (None, "a b c", ""),
    "Feast / 3-Jan / 4-May": (None, "3-Jan 4-May", ""),
    "Day (d6)|Find / 3-Jan|a / 4-6|b": (None, "mistake", "is a date"),
    "Cost|Find / 5|a / 46025|b": (None, "a b", ""),
    "| / 3-Jan|a / 4-May|b": (None, "refused", "the date"),
    "Chance|Find / 3-Jan|a / 4-May|b": (None, "refused", "the date"),
}


def book(folder, tables):
    texts = []
    for number, typed in enumerate(tables):
        above, _, rest = typed.rpartition(">>")
        table, _, attribute = rest.partition("<<")
        texts.append(f"## T{number}x\n{above}\n\n{markdown(table)}\n{attribute and f'{{{attribute}}}'}\n")
    return publisher.load_manuscript(write_files(folder, {"rules.md": "# Book\n" + "\n".join(texts)}))


def test_each_table_gets_its_die_and_results_or_a_message(tmp_path):
    game, wrong = book(tmp_path, READINGS), {}
    listed = {table.id: table for table in publisher.list_tables(game)}
    for number, (typed, (die, names, words)) in enumerate(READINGS.items()):
        table = listed[f"t{number}x"]
        try:
            rolls = publisher.roll_on(table.id, game, count=10 * len(names.split()), seed=4)
            actual = " ".join(sorted({str(result["name"]).replace(" ", "_") for result in rolls.results}))
            problems = rolls.warnings
        except publisher.UserError as error:
            actual, problems = "mistake" if error.problems[0] in game.warnings else "refused", error.problems
        message = " ".join(map(full_message, problems))
        assert actual == "mistake" or set(table.problems) <= set(problems), typed
        if (table.die, actual, words in message, bool(message)) != (die, names, True, bool(words)):
            wrong[typed[:90]] = (table.die, actual, message[:150])
    assert not wrong, "\n".join(map(str, wrong.items()))


COLUMNS = {
    "d1|| / 1|a|b": {"name": "a", "text": "b"},
    "d1||| / 1|a|b|c": {"name": "a", "text": "b", "column_4": "c"},
    "|| / a|b|c": {"name": "a", "text": "b", "column_3": "c"},
    "d1||Name / 1|a|b": {"name": "b", "text": "a"},
    "d1||Name|Text / 1|a|b|c": {"name": "b", "text": "c", "column_2": "a"},
    "d1|Find| / 1|a|b": {"name": "a", "find": "a", "text": "b"},
    "Job|Job|Roll / a|b|c": {"name": "a", "job": "a", "job_2": "b", "roll_3": "c"},
    "Name|2nd|? / a|d|e": {"name": "a", "column_2nd": "d", "column_3": "e"},
    "Notes|Effect / a|b": {"name": "a", "notes": "a", "effect": "b", "text": "b"},
    "Notes|Job / a|b": {"name": "a", "notes": "a", "job": "b"},
    "Id|Find / x|a": {"id": "x", "name": "a", "find": "a"},
    "Id|Find / |a": {"name": "a", "find": "a"},
    "Find|Odds / a|often": {"name": "a", "find": "a", "odds_2": "often"},
    "| / 100%|a / 0%|b": {"name": "a"},
    "Level|Find / 2|b<<die=d1+1": {"name": "b", "find": "b", "level": 2},
    "Loot|What / d1|Find / 1|a / 2+|b": {"name": "a", "find": "a"},
    "Loot||Cost / d1|Find| / 1|a|5 / 2+|b|6": {"name": "a", "find": "a", "cost": 5},
    "Loot|| / d1|Find| / 1|a|x / 2+|b|y": {"name": "a", "find": "a", "text": "x"},
    "d1|Find|Wet|Job / 1|a|yes| / |||**x** / |||y": {"name": "a", "find": "a", "wet": True, "job": "x; y"},
    "Level|Find|Odds / 1|a|0 / 2|b|1": {"name": "b", "find": "b", "level": 2},
    "d1|Find|Job / 1|a|\\*x\\* {1} / ||\\*y\\*": {"name": "a", "find": "a", "job": "*x* {1}; *y*"},
    "Find|Odds / a|1/2 / b|0": {"name": "a", "find": "a"},
    "d1|![](x.png)|Job / 1|a|b": {"name": "a", "job": "b"},
}


def test_what_the_columns_are_called(tmp_path):
    game = book(tmp_path, COLUMNS)
    actual = [results(game, f"t{number}x", 1)[0] for number in range(len(COLUMNS))]
    for typed, result in zip(COLUMNS, actual, strict=True):
        expected = {"id": COLUMNS[typed]["name"], "text": ""} | COLUMNS[typed]
        assert {key: value for key, value in result.items() if key != "roll"} == expected, typed


EIGHT = " / ".join(f"{roll}|x" for roll in range(1, 9))
# How the last row looks on a web page: each cell's side, `!` if it is bold and `|` if it starts a run. Then the die
# that the page offers, and whether the page folds it.
LOOKS = {
    "d2|Find|Cost / 1|a|5 / 2|b|–": ("centre! left right", "d2", False),
    "Find|Cost / a| / b|5": ("left right", None, False),
    "Cost|Find|Load|Notes / 9|a|5| / 5|b|x|": ("left left left left", None, False),
    "Find|d2 / a|1 / b|2": ("left centre!", "d2", False),
    "Level|Find / 1|a / 2|b": ("left left", None, False),
    "#|Find / 1|a / 2|b": ("centre! left", None, False),
    "#|Find / 1|a / 2-4|b": ("centre! left", "d4", False),
    "Roll|Find / 1|a / 2|b": ("centre! left", "d2", False),
    "Add your luck.>>Roll|Find / 1|a / 2|b": ("centre! left", None, False),
    "Roll|Find / 1|a / 2-7|b": ("centre! left", None, False),
    "Roll|Find / 2-5|a / 6-8|b": ("centre! left", "2d4", False),
    "#|Find / 2-5|a / 6-8|b": ("centre! left", None, False),
    "| / 1|a / 2|b": ("centre! left", "d2", False),
    "| / 1|a / 2-7|b": ("centre! left", None, False),
    "Add your luck.>>| / 1|a / 2|b": ("centre! left", None, False),
    "Roll a d4.>>#|Find / 1|a / 2+|b": ("centre! left", "d4", False),
    "Min|Max|Find / 1|3|a / 4|4|b": ("left right left", "d4", False),
    "d2|1|2 / Find|a|b": ("left left left", "d2", False),
    "| / 1-3|4 / a|b": ("left left", "d4", False),
    "d4|Find|d4|Find / 1|a|3|c / 2|b|4|d": ("centre! left |centre! left", "d4", False),
    "Arm|Cost|Arm|Cost / a|1|c|3": ("left right |left right", None, False),
    "d2|Hair|d2|Eyes / 1|a|1|c / 2|b|2|d": ("centre! left |centre! left", None, False),
    "Day (d2)|Night (d2)|Find / 1|2|a / 2|1|b": ("centre! centre! left", None, False),
    "d4|Find / 1|a / x|b": ("centre! left", None, False),
    "d20|Find / 1|a / 2-9|b": ("centre! left", None, False),
    "Find / a / b / c<<die=2d2": ("left", None, False),
    f"d8|Find / {EIGHT}": ("centre! left", "d8", True),
    f"d8|Find / {EIGHT}<<fold=1": ("centre! left", "d8", False),
    f"Level|Find / {EIGHT}": ("left left", None, False),
    f"Loot| / d8|Find / {EIGHT}": ("centre! left", "d8", False),
    "Find|d8 / " + re.sub(r"(\d)\|x", r"x|\1", EIGHT): ("left centre!", "d8", False),
    "d2|Night (d2) / 1|2 / 2|1<<roll=night": ("left centre!", "d2", False),
    "Find|Job": ("left left", None, False),
}


def test_each_table_gets_its_alignment_die_and_folding(tmp_path):
    def look(attributes, inside):
        side = "centre" if "centre" in attributes else "right" if " end" in attributes else "left"
        return "|" * ("new-run" in attributes) + side + "!" * ("<strong" in inside)

    tables = re.findall(r"(?s)<table.*?</table>", page(book(tmp_path, LOOKS)))
    for typed, table in zip(LOOKS, tables, strict=True):
        cells = re.findall(r"(?s)<t[hd]\b([^>]*)>(.*?)</t[hd]>", table.rpartition("<tr")[2])
        die = re.search(r'data-die="(.*?)"', table)
        assert (" ".join(look(*cell) for cell in cells), die and die[1], "folds" in table) == LOOKS[typed], typed


def test_a_web_page_knows_the_totals_of_each_row_and_which_column_prints_them(tmp_path):
    tables = [
        "Find|d6 / a|1, 3 / b|2 / c|4+",
        "d10|Find / 0-4|a / |more / 5-9|b",
        "| / 1-3|4 / a|b",
        "d4|A / 2-|a / 3+|b",
    ]
    actual = re.findall(r"(?s)<table.*?</table>", page(book(tmp_path, tables)))
    assert [re.findall(r'<(t[rd])[^>]*data-totals="(.*?)"', table) for table in actual] == [
        [("tr", "1 1 3 3"), ("tr", "2 2"), ("tr", "4 6")],
        [("tr", "0 4"), ("tr", "0 4"), ("tr", "5 9")],
        [("td", "1 3"), ("td", "4 4")],
        [("tr", "0 2"), ("tr", "3 4")],
    ]
    assert [re.findall(r'data-column="(\d)"', table) for table in actual] == [["1"], ["0"], [], ["0"]]
    assert re.findall(r"<th [^>]*>([^<]*)", actual[2]) == ["1–3", "4"]


@pytest.mark.parametrize(
    ("table", "attribute", "printed"),
    [
        ("d6|Find|d6|Find / 1|a|4|d / 2|b|5|e / 3|c|6|f", "", "1 a 4 d 2 b 5 e 3 c 6 f"),
        ("d6|Find|d6|Find / 1|a|4|d / 2|b|5|e / 3|c|6|f", "fold=1", "1 a 2 b 3 c 4 d 5 e 6 f"),
        ("d6|Find|| / 1|a|4-5|d / 2|b|6|e / 3|c||", "fold=1", "1 a 2 b 3 c 4–5 d 6 e"),
        ("d4|Find|d4|Find / 1|a|2|b / 3|c|4|d", "fold=1", "1 a 2 b 3 c 4 d"),
        ("d4|Find|d4|More / 1|a|3|c / 2|b|4|d", "fold=1", "1 a 3 c 2 b 4 d"),
        ("d4|Find||d4|Find / 1|a||3|c / 2|b||4|d", "fold=1", "1 a 3 c 2 b 4 d"),
        ("Arm|Cost|Arm|Cost / a|1|c|3 / b|9|d|4", "fold=1", "a 1 b 9 c 3 d 4"),
    ],
)
def test_typed_runs_are_folded_anew_only_when_asked_and_nothing_is_lost_by_it(tmp_path, table, attribute, printed):
    (tmp_path / "out.pdf").write_bytes(publisher.render_book(book(tmp_path, [f"{table}<<{attribute}"])).data)
    assert printed in pages.texts("out.pdf")[0]
