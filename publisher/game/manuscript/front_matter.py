"""Reads the front matter at the top of a Markdown file, and warns of keys in it that do nothing."""

import json
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from publisher import limits, sanitize
from publisher.errors import Place, Problem, Problems, UserError, misspelling_of, quote
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, scalar, sequence, with_keys
from publisher.game.yaml.reader import YamlReader
from publisher.game.yaml.scalars import FLAGS
from publisher.markdown.attributes import looks_secret
from publisher.markdown.secrets import unread_marks

_FENCED = re.compile(
    r"\s*+(?:---[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)|\+\+\+[ \t]*\n(?P<toml>(?:.*\n)*?)\+\+\+"
    r"|```metadata\n(?P<brew>(?:.*\n)*?)```)[ \t]*(?:\n|\Z)"
)
_JSON_START = re.compile(r'\s*+(?=\{\s*"[^"\n]+"\s*:)')
_KEY = r"(?:\{\s*)?[\"']?([\w-][\w -]*)[\"']? *[:=](?:\s|$|(?<==))"
_LONGEST = 50_000
_FEWEST_WORDS_OF_PROSE = 3

NUMBER = r"-?[0-9]{1,9}(\.[0-9]{1,9})?"
ORDER_KEYS = ("order", "nav_order", "weight", "sidebar_position")
LINK_KEYS = ("title", "aliases", "alias", "permalink", "redirect_from", "slug")
_OF_A_CHAPTER = ("start", "new_page", "fit", "page", "columns", "short_title", "numbered", "secret")
_OF_ANY_FILE = (*ORDER_KEYS, *LINK_KEYS, "parent", "id", *_OF_A_CHAPTER)
_SETTINGS = ("contents_depth", "paper", "book")
_OF_THE_FIRST_FILE = ("subtitle", "subtitles", "author", "authors", "language", "lang", "theme", *_SETTINGS)
_OF_A_SITE = frozenset(  # these say where a page goes and how it looks there, and none of them is a book's text
    """layout template tags tag categories category keywords date created modified updated lastmod last_modified_date
    last_modified_at published publish draft cssclass cssclasses grand_parent has_children has_toc nav_exclude
    search_exclude sidebar_label linktitle toc redirect_to image banner renderer systems type""".split()  # noqa: SIM905
)
_KNOWN = frozenset([*_OF_ANY_FILE, *_OF_THE_FIRST_FILE, *_OF_A_SITE, "description"])
PAGE_KEYS = _KNOWN - {
    "id",
    "description",
    "weight",
    "type",
    "image",
    "tags",
    "tag",
    "categories",
    "category",
}  # no data
_CHOICES = {
    "start": ("column", "top", "page", "spread", "right"),
    "fit": ("page", "spread"),
    "columns": ("1", "2", "3", "4"),
    "new_page": tuple(FLAGS),
    "numbered": tuple(FLAGS),
}


class FrontMatter(NamedTuple):
    """The keys at the top of a Markdown file, and where they end."""

    keys: MapNode
    end: int  # where the text starts


def read_front_matter(text: str, place: Place, problems: Problems) -> FrontMatter:
    """Reads a file's front matter, if it has any. A first section that only stands between two rules is not that."""
    empty = FrontMatter(mapping({}, place), 0)
    if start := _JSON_START.match(text):
        return _read_json(text[:_LONGEST], start.end(), place, problems)
    if not (match := _FENCED.match(text[:_LONGEST])):
        return empty
    lines = match[match.lastgroup or 0]
    has_a_known_key = not _KNOWN.isdisjoint(re.findall(f"(?m)^{_KEY}", lines))
    starts_with_a_key = re.match(rf"(?:\s*#.*\n)*+\s*{_KEY}" if has_a_known_key else _KEY, lines)
    if lines.strip() and not (starts_with_a_key or match["brew"] or re.match(r"\[\w+\]", match["toml"] or "")):
        return empty
    lines = "\n" * text.count("\n", 0, match.start(match.lastgroup or 0)) + lines  # so that each keeps its number
    keys, error = read_toml(lines, place) if match["toml"] else _read_yaml(lines, place)
    if not error:
        return FrontMatter(keys, match.end())
    if not has_a_known_key:
        message = f"These lines look like front matter, but cannot be read as that, so they print. {error.message}"
        problems.warn(Problem(error.place, message, "If they should print, leave a blank line after the first ---."))
        return empty
    message = f"The front matter cannot be read whole, and none of it prints. {error.message}"
    problems.warn(Problem(error.place, message, error.cure))
    return FrontMatter(keys or _simple_keys(lines, place), match.end())


def _read_json(text: str, start: int, place: Place, problems: Problems) -> FrontMatter:
    """Reads the JSON object at `start`. One that is broken is taken to end at a line with only a brace, or nothing."""
    try:
        keys, end = json.JSONDecoder().raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        message = f"The front matter cannot be read whole, and none of it prints. It is not JSON: {error}."
        problems.warn(Problem(place, message, "Mend that line."))
        last_line = re.compile(r"(?m)^\}?$").search(text, start)
        end = last_line.end() if last_line else len(text)
        pairs = re.findall(r'"([\w-]+)"\s*:\s*("[^"\n]*"|[\w.-]+)', sanitize.clean(text[start:end]))
        return FrontMatter(with_keys(mapping({}, place), {key: value.strip('"') for key, value in pairs}), end)
    return FrontMatter(mapping(_as_node(keys, place), place), end)


def _read_yaml(lines: str, place: Place) -> tuple[MapNode, Problem | None]:
    errors = Problems()
    try:
        keys = YamlReader(errors).parse(lines.encode(), place) if lines.strip() else None
    except UserError as failure:
        keys, errors[:] = None, failure.problems
    return keys or mapping({}, place), next(iter(errors), None)


def read_toml(lines: str, place: Place) -> tuple[MapNode, Problem | None]:
    """Returns the keys of a text in TOML, or else no keys and the reason."""
    import tomllib  # here, since few files need it

    try:
        return mapping(_as_node(tomllib.loads(lines), place), place), None
    except (ValueError, RecursionError) as error:
        return mapping({}, place), Problem(place, f"It is not TOML: {error}.", "Mend that line.")


def _as_node(value: object, place: Place, depth: int = 0) -> Node:
    """Converts a value from TOML or JSON to the nodes that YAML would give."""
    if isinstance(value, dict) and depth < limits.NESTING:
        return mapping({_as_node(key, place): _as_node(item, place, depth + 1) for key, item in value.items()}, place)
    if isinstance(value, list) and depth < limits.NESTING:
        return sequence([_as_node(item, place, depth + 1) for item in value], place)
    return scalar("" if value is None else sanitize.drop_control_characters(str(value)), place)


def _simple_keys(lines: str, place: Place) -> MapNode:
    """Reads each `key: value` line by itself, so that one broken line does not cost the file its title."""
    pairs = re.findall(r"(?m)^([\w-]+) *[:=] +(.+)", sanitize.clean(lines))
    return with_keys(mapping({}, place), {key: value.strip(" \"'") for key, value in pairs})


def unused_keys(keys: MapNode, quoted: Container[str], is_first: bool, has_text: bool) -> Iterator[Problem]:
    """Names the keys that hold words for a reader and do not print, and mistakes in those that we use.

    `quoted` are the keys that the text prints, and `is_first` says that this is a manuscript's first file.
    """
    used = (*_OF_ANY_FILE, *(_OF_THE_FIRST_FILE if is_first else ()))
    unprinted: list[str] = []
    yield from doubtful_secrets_in(keys)
    for key, value in keys.items():
        if key in _CHOICES and value and str(value).lower() not in _CHOICES[key]:
            cure = "Write yes or no." if key == "new_page" else f"Choose from: {', '.join(_CHOICES[key])}."
            yield Problem(value.place, f"`{key}` cannot be {quote(value)}, and does nothing.", cure)
        elif key in ("order", "nav_order") and value and not re.fullmatch(NUMBER, str(value)):
            yield Problem(value.place, f"`{key}` cannot be {quote(value)}, and does nothing.", "Give it a number.")
        elif key in used or key in quoted or key in _OF_A_SITE or not value:
            continue
        elif key in _SETTINGS:
            cure = "Move it to the first file of a manuscript, or to a game's game.yaml."
            yield Problem(value.place, f"`{key}` does nothing in this file.", cure)
        elif key not in _KNOWN and len(key) > 4 and (meant := _meant_by(key, used)) and meant not in keys:
            yield Problem(value.place, f"The front matter's `{key}` does nothing.", f"Did you mean `{meant}`?")
        elif key not in ("author", "authors") and (not has_text or key == "subtitle" or holds_prose(value)):
            unprinted.append(key)
    if unprinted:
        message = f"These keys of the front matter do not print: {quote(', '.join(unprinted))}."
        yield Problem(keys[unprinted[0]].place, message, "If their words are for readers, write them in the text.")


def doubtful_secrets_in(keys: MapNode) -> Iterator[Problem]:
    """Names each key that seems meant to make its file a secret and does not, and each title with a secret in it."""
    cure = "To keep the whole file from the players, write `secret: yes`."
    for key, value in keys.items():
        flag = FLAGS.get(str(value).lower())
        if flag is None if key == "secret" else flag and looks_secret(key):
            yield Problem(value.place, f"This `{key}` does not make the file a secret.", cure)
        elif key in ("title", "subtitle", "short_title") and any(unread_marks(str(value))):
            yield Problem(value.place, f"A secret cannot stand in `{key}`.", "Move it into the text.")


def _meant_by(key: str, used: tuple[str, ...]) -> str | None:
    return key.lower() if key.lower() in used else misspelling_of(key, [name for name in used if name[0] == key[0]])


def holds_prose(value: Node) -> bool:
    """Tells whether a key's value has a few words together, which its author may expect to print."""
    if isinstance(value, Scalar):
        return len(value.split()) >= _FEWEST_WORDS_OF_PROSE and bool(re.search(r"[^\W\d]{3}", value))
    return any(map(holds_prose, value if isinstance(value, ListNode) else value.values()))
