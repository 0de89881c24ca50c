"""A game, its problems and its lines, as plain data for the page."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from publisher import limits, sanitize, shipped
from publisher.api.option_spelling import spell_as_options
from publisher.compose.cards.decks import is_personal
from publisher.engine.plan import class_rows
from publisher.errors import Fault, Place, Problem, Problems, UserError, in_file_order
from publisher.game.game import INHERITED_LINE, Game
from publisher.game.model.steps import STEP_KEYS
from publisher.game.text_files import read_lines
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.reader import YamlReader
from publisher.media.file_types import YAML_SUFFIXES
from publisher.media.safe_paths import is_inside
from publisher.preview.subject import Subject
from publisher.preview.views import rollable

_MOST_PROBLEMS = 50
_LONGEST_LINE = 300


def describe_game(game: Game, subject: Subject) -> dict[str, Any]:
    try:
        classes = class_rows(game)
    except (Fault, UserError):  # rolling will say what is wrong, and where
        classes = {}
    decks = [name for name, deck in game.decks.items() if not is_personal(game, deck)]
    views = {
        "book": True,
        "pregens": not game.is_manuscript,
        "party": subject.party,
        "cards": decks,
        "rolls": rollable(game),
    }
    return {
        "title": game.title,
        "paper": game.paper,
        "views": [view for view, is_there in views.items() if is_there],
        "levels": list(game.levels),
        "level_word": game.level_word,
        "classes": [{"id": own_id, "name": name} for own_id, name in classes.items()],
        "decks": list(map(_choice, decks)),
        "rollable": list(map(_choice, rollable(game))),
        "options": [
            {"id": str(option.id), "name": option.name.plain_words or str(option.id)}
            for option in game.manifest.options
        ],
    }


def _choice(name: str) -> dict[str, str]:
    return {"id": str(name), "name": sanitize.harmless(name[:1].upper() + name[1:]).replace("_", " ")}


class Reporter:
    """Files are named as seen from `folder`, and shipped ones by their game, since nobody should edit those."""

    def __init__(self, folder: Path, game: Game | None) -> None:
        """For one answer, in which each file is read once."""
        self.folder, self.game = folder, game
        self._lines = cache(lambda place: _lines_of(place, game.conventions.tag if game else "en"))

    def findings(self, problems: Sequence[Problem], warnings: Sequence[Problem] = ()) -> dict[str, Any]:
        warnings = [warning for warning in dict.fromkeys(warnings) if warning not in problems]
        return {
            "problems": list(map(self._problem, in_file_order(problems)[:_MOST_PROBLEMS])),
            "problem_count": len(problems),
            "warnings": list(map(self._problem, in_file_order(warnings)[:_MOST_PROBLEMS])),
            "warning_count": len(warnings),
        }

    def place(self, place: Place | None) -> dict[str, Any]:
        if place is None:
            return {"place": None, "excerpt": [], "inherited": None}
        is_own = place.folder == (self.game.folder if self.game else self.folder)
        return {
            "place": self.name(place),
            "excerpt": _excerpt(self._lines(place.on_line(1)), place),
            "inherited": _row_to_change(place) if _is_shipped(place) and not is_own else None,
        }

    def name(self, place: Place) -> str:
        is_apart = _is_shipped(place) or not place.file.is_relative_to(self.folder)
        root = place.folder.parent if is_apart else self.folder
        return sanitize.harmless(f"{place.file.relative_to(root).as_posix()}:{place.line}")

    def _problem(self, problem: Problem) -> dict[str, Any]:
        where = self.place(problem.place)
        cure = problem.cure.partition(INHERITED_LINE)[0].strip() if where["inherited"] else problem.cure
        return where | {"message": _worded(problem.message), "cure": _worded(cure)}


def _worded(text: str) -> str:
    for folder in (shipped.GAMES, shipped.TEMPLATES.parent):
        text = text.replace(f"{folder}{os.sep}", "")
    return sanitize.harmless(spell_as_options(text))


def _is_shipped(place: Place) -> bool:
    return place.folder.parent == shipped.GAMES or place.folder == shipped.TEMPLATES


def _row_to_change(place: Place) -> dict[str, Any] | None:
    """Which of their own files an author changes a shipped line in, and the lines that lead to it there."""
    if place.folder == shipped.TEMPLATES or place.file.suffix not in YAML_SUFFIXES:
        return None
    root = YamlReader(Problems()).read(place.file, place.folder)
    is_a_chapter = place.file.is_relative_to(place.folder / "book")
    lines = [*(_called(root) if is_a_chapter else []), *_way_to(root, place.line, "")] if root else []
    return {"file": place.file.relative_to(place.folder).as_posix(), "lines": lines}


def _called(node: Node | None) -> list[str]:
    keys = [key for key in ("id", *STEP_KEYS, "option", "name", "title") if isinstance(node, MapNode) and key in node]
    return [f"{key}: {node[key]}" for key in keys[:1]]  # type: ignore[index, call-overload]


def _way_to(node: Node, line: int, indent: str) -> Iterator[str]:
    if isinstance(node, MapNode):
        keys = [key for key in node if getattr(key, "place", node.place).line <= line]
        if keys and isinstance(inner := node[keys[-1]], Scalar):
            if getattr(keys[-1], "place", node.place).line > node.place.line:  # or else the whole row is on this line
                yield f"{indent}{keys[-1]}: …"
        elif keys and (node.place.line < line or not indent):
            yield f"{indent}{keys[-1]}:"
            yield from _way_to(inner, line, f"{indent}  ")
    elif isinstance(node, ListNode):
        items = [item for item in node if item.place.line <= line]
        for name in _called(items[-1]) if items else ():
            yield f"{indent}- {name}"
            yield from _way_to(items[-1], line, f"{indent}  ")


def _lines_of(place: Place, language: str) -> list[str]:
    """A link that leads out of the game is not followed."""
    try:
        readable = is_inside(place.file, place.folder) and place.file.is_file()
        return read_lines(place, language) if readable and place.file.stat().st_size <= limits.FILE_BYTES else []
    except OSError:
        return []


def _excerpt(lines: list[str], place: Place) -> list[dict[str, Any]]:
    """The line and its neighbours."""
    return [
        {"number": number, "text": sanitize.harmless(lines[number - 1][:_LONGEST_LINE]), "at": number == place.line}
        for number in range(max(1, place.line - 1), min(len(lines), place.line + 1) + 1)
    ]
