"""What documents are called by default, and what a file's ending says of its kind."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from publisher.engine.party import Party
from publisher.game.game import Game

_ENDINGS = {
    "pdf": (".pdf",),
    "html": (".html", ".htm"),
    "epub": (".epub",),
    "json": (".json", ".txt"),
    "text": (".txt", ".text", ".log", ".md"),
    "yaml": (".yaml", ".yml", ".txt"),
}
_OF_NO_KIND = (".tmp", ".part", ".out", ".bak", ".old", ".new")
_LONGEST_NAME = 48  # letters, of up to four bytes
_LIKE_A_VARIANT = re.compile(r"-(packet|fillable|cards|[24]up|no\d+|level\d+)$")


def of_book(game: Game, booklet: bool, format: str = "pdf") -> str:
    return f"{game.id}-{'booklet' if booklet else 'book'}.{format}"


def of_cards(game: Game, deck: str | None) -> str:
    return f"{game.id}-{_safe(deck)}-cards.pdf" if deck else f"{game.id}-cards.pdf"


def of_blank(game: Game, fillable: bool, up: int, classes: str = "") -> str:
    """Without an ending."""
    parts = [game.id, "sheet", *([_safe(classes)] if classes else []), *_variants(False, fillable, up)]
    return "-".join(parts)


def of_sheets(
    party: Party, packet: bool, fillable: bool, up: int, cards: bool = False, pieces: tuple[str, ...] = ()
) -> str:
    """Without an ending."""
    if party.file is None:
        parts = ["pregens", _safe(party.seed), *([f"no{party.only}"] if party.only else [])]
    else:
        stem = party.file.stem
        parts = ["party"] if stem == "party" else ["party", _safe(stem)]
        parts += [f"no{party.only}"] if party.only else []
        parts += [] if party.level is None else [f"level{party.level}"]
    return "-".join([party.game.id, *parts, *_variants(packet, fillable, up), *pieces, *(["cards"] if cards else [])])


def of_each(party: Party) -> Iterator[str]:
    """Without endings. No two are the same, even to a disk that ignores case and accents' spelling."""
    uses: Counter[str] = Counter()
    for character in party.characters:
        name = unicodedata.normalize("NFC", character.name)
        words = "".join([one if unicodedata.category(one)[0] in "LMN" else " " for one in name]).split()
        # The number keeps it from being a name that Windows reserves.
        name = "-".join([f"{character.number:02}", *words])[:_LONGEST_NAME].rstrip("-")
        alike = unicodedata.normalize("NFKD", name.upper().casefold())
        uses[alike] += 1
        yield name if uses[alike] == 1 else f"{name}_{uses[alike]}"


def of_rolls(title: str, seed: str, ending: str) -> str:
    return f"rolls-{_safe(title.lower().replace(' ', '-'))}-{_safe(seed)}.{ending}"


def of_party_file(party: Party) -> str:
    if party.file and party.file.suffix.lower() == ".pdf":
        return f"{party.file.stem}.yaml"
    return party.file.name if party.file else f"{party.game.id}-party-{_safe(party.seed)}.yaml"


def _variants(packet: bool, fillable: bool, up: int) -> list[str]:
    return [word for word, holds in (("packet", packet), ("fillable", fillable), (f"{up}up", up > 1)) if holds]


def _safe(text: str) -> str:
    """Texts that differ keep different names."""
    text = unicodedata.normalize("NFC", text)
    safe = re.sub(r"[^\w-]+", "-", text).strip("-")[:40]
    if safe == text and not _LIKE_A_VARIANT.search(f"-{text}"):
        return safe
    return f"{safe}-{zlib.crc32(text.encode(errors='replace')):08x}".lstrip("-")


def format_of(file: str | None, formats: tuple[str, ...]) -> str:
    """The one that a file's ending asks for, or else the first."""
    ending = Path(file or "").suffix.lower()
    return next((format for format in formats if ending in _own_endings(format)), formats[0])


def has_a_sheets_ending(name: str) -> bool:
    return name.lower().endswith((*_ENDINGS["pdf"], *_ENDINGS["html"], ".json"))


def _own_endings(format: str) -> tuple[str, ...]:
    return _ENDINGS[format] if format == "html" else _ENDINGS[format][:1]


def ending_wanted(file: Path, format: str) -> str | None:
    """None unless the file's ending says that it is of another kind."""
    ending = file.suffix.lower()
    is_wrong = re.fullmatch(r"\.[a-z]{2,8}", ending) and ending not in (*_ENDINGS[format], *_OF_NO_KIND)
    return _ENDINGS[format][0] if is_wrong else None
