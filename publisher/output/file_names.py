"""The default file name of each kind of document, such as `ddd-book.pdf`. A stem is a name without its suffix."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from publisher.engine.party import Party
from publisher.game.game import Game
from publisher.output.formats import default_suffix

_LONGEST_STEM = 48  # letters, of up to four bytes each
_LONGEST_PART = 40  # letters
_ENDS_LIKE_AN_OPTION = re.compile(r"-(packet|fillable|cards|[24]up|no\d+|level\d+)$")


def book_name(game: Game, format: str = "pdf", *, booklet: bool = False, is_trifold: bool = False) -> str:
    kind = "trifold" if is_trifold else "booklet" if booklet else "book"
    return edition_name(game, kind, format)


def edition_name(game: Game, kind: str, format: str = "pdf") -> str:
    """Returns a name such as `ddd-book.pdf`. The players' ends in a word that none of the GM's does, in any game."""
    return f"{game.id}-{kind}{'-players' if game.is_for_players else ''}{default_suffix(format)}"


def cards_name(game: Game, deck: str | None) -> str:
    return f"{game.id}-{_name_part(deck)}-cards.pdf" if deck else f"{game.id}-cards.pdf"


def rolls_name(title: str, seed: str, format: str) -> str:
    return f"rolls-{_name_part(title.lower().replace(' ', '-'))}-{_name_part(seed)}{default_suffix(format)}"


def party_file_name(party: Party) -> str:
    if party.file is None:
        return f"{party.game.id}-party-{_name_part(party.seed)}.yaml"
    return f"{party.file.stem}.yaml" if party.file.suffix.lower() == ".pdf" else party.file.name


def blank_sheet_stem(game: Game, class_ids: Sequence[str], option_words: Sequence[str]) -> str:
    classes = [_name_part("-".join(class_ids))] if class_ids else []
    return "-".join([game.id, "sheet", *classes, *option_words])


def sheets_stem(party: Party, option_words: Sequence[str]) -> str:
    """Returns the stem for a party's sheets, which says where the party came from and how it is laid out."""
    if party.file is None:
        words = ["pregens", _name_part(party.seed)]
    else:
        words = ["party"] if party.file.stem == "party" else ["party", _name_part(party.file.stem)]
    if party.only:
        words.append(f"no{party.only}")
    if party.file and party.level is not None:
        words.append(f"level{party.level}")
    return "-".join([party.game.id, *words, *option_words])


def character_stems(party: Party) -> Iterator[str]:
    """Yields a stem for each character. They differ even on a disk that ignores case and how accents are encoded."""
    uses: Counter[str] = Counter()
    for character in party.characters:
        name = unicodedata.normalize("NFC", character.name)
        words = "".join([letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in name]).split()
        # The number also keeps it from being a name that Windows reserves.
        stem = "-".join([f"{character.number:02}", *words])[:_LONGEST_STEM].rstrip("-")
        folded = unicodedata.normalize("NFKD", stem.upper().casefold())
        uses[folded] += 1
        yield stem if uses[folded] == 1 else f"{stem}_{uses[folded]}"


def _name_part(text: str) -> str:
    """Makes a user's text safe within a file name. A hash is added where two texts could give the same name."""
    text = unicodedata.normalize("NFC", text)
    safe = re.sub(r"[^\w-]+", "-", text).strip("-")[:_LONGEST_PART]
    if safe == text and not _ENDS_LIKE_AN_OPTION.search(f"-{text}"):
        return safe
    return f"{safe}-{zlib.crc32(text.encode(errors='replace')):08x}".lstrip("-")
