"""Formats errors and warnings for the preview's web page, each with an excerpt of the file that it is in."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from publisher import limits, shipped
from publisher.api.option_spelling import spell_as_options
from publisher.errors import Place, Problem, in_file_order
from publisher.game.game import INHERITED_LINE, Game
from publisher.game.text_files import read_lines
from publisher.media.safe_paths import is_inside
from publisher.preview.override_hint import override_hint
from publisher.sanitize import mask_control_characters

_MOST_PROBLEMS = 50
_LONGEST_LINE = 300


class ProblemFormatter:
    """Turns problems and places into data for JSON. It reads each file once, so it serves only one response.

    `earlier_files` are quoted in place of what is now on disk.
    """

    def __init__(self, folder: Path, game: Game | None, earlier_files: Mapping[Path, bytes] | None = None) -> None:
        self.folder, self.game = folder, game
        language, contents = game.conventions.tag if game else "en", earlier_files or {}
        self._file_lines = cache(lambda place: _read_lines_safely(place, language, contents.get(place.file)))

    def format_all(self, problems: Sequence[Problem], warnings: Sequence[Problem] = ()) -> dict[str, object]:
        """Returns the first problems and warnings in the order of the files, and how many there are of each."""
        warnings = [warning for warning in dict.fromkeys(warnings) if warning not in problems]
        return {
            "problems": list(map(self._format_problem, in_file_order(problems)[:_MOST_PROBLEMS])),
            "problem_count": len(problems),
            "warnings": list(map(self._format_problem, in_file_order(warnings)[:_MOST_PROBLEMS])),
            "warning_count": len(warnings),
        }

    def format_place(self, place: Place | None) -> dict[str, object]:
        """Returns a place's name and its lines, and how to override it if it is inherited from a shipped game."""
        if place is None:
            return {"place": None, "excerpt": [], "inherited": None}
        is_authors = place.folder == (self.game.folder if self.game else self.folder)
        return {
            "place": self.place_name(place),
            "excerpt": _excerpt(self._file_lines(place.on_line(1)), place.line),
            "inherited": override_hint(place) if _is_shipped(place) and not is_authors else None,
        }

    def place_name(self, place: Place) -> str:
        """Returns `file:line` as seen from the author's folder. A file from elsewhere is named by its game."""
        is_elsewhere = _is_shipped(place) or not place.file.is_relative_to(self.folder)
        root = place.folder.parent if is_elsewhere else self.folder
        return mask_control_characters(place.with_name(place.file.relative_to(root).as_posix()))

    def _format_problem(self, problem: Problem) -> dict[str, object]:
        data = self.format_place(problem.place)
        # The hint says it better than the sentence that the terminal adds.
        cure = problem.cure.partition(INHERITED_LINE)[0].strip() if data["inherited"] else problem.cure
        return data | {"message": _for_display(problem.message), "cure": _for_display(cure)}


def _for_display(message: str) -> str:
    """Returns a message without the path that publish is installed in, and with arguments spelt as options."""
    for folder in (shipped.GAMES, shipped.TEMPLATES.parent):
        message = message.replace(f"{folder}{os.sep}", "")
    return mask_control_characters(spell_as_options(message))


def _is_shipped(place: Place) -> bool:
    return place.folder.parent == shipped.GAMES or place.folder == shipped.TEMPLATES


def _read_lines_safely(place: Place, language: str, data: bytes | None) -> list[str]:
    """Returns the lines of `data`, or else of the file, unless it is missing, too large, or a link out of the game."""
    if data is not None:
        return read_lines(place, language, data)
    try:
        is_readable = is_inside(place.file, place.folder) and place.file.is_file()
        return read_lines(place, language) if is_readable and place.file.stat().st_size <= limits.FILE_BYTES else []
    except OSError:
        return []


def _excerpt(lines: list[str], line: int) -> list[dict[str, object]]:
    """Returns a line and its two neighbours."""
    return [
        {"number": number, "text": mask_control_characters(lines[number - 1][:_LONGEST_LINE]), "at": number == line}
        for number in range(max(1, line - 1), min(len(lines), line + 1) + 1)
    ]
