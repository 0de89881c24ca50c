"""Takes the GM's secrets out of a line of text, or marks them so that the GM can tell them from the rest."""

import re

from publisher.errors import Fault, Place
from publisher.richtext.inline import bold, find_all, is_blank, join, paragraphs_of, parts_of, replace, strip, wrap
from publisher.richtext.tree import Container, Image, Inline, Node, Secret

_NEEDS_NO_SPACE_BEFORE = re.compile(r"[\s.,;:!?)\]”’]|$")


def has_secrets(text: Inline) -> bool:
    return bool(find_all(text, Secret))


def last_picture_is_secret(text: Inline) -> bool:
    """Tells whether the last picture in a text, which is the one that takes a map's keys, is a secret."""
    pictures = find_all(text, Image)
    secret_pictures = (picture for secret in find_all(text, Secret) for picture in find_all(secret.children, Image))
    return any(picture is pictures[-1] for picture in secret_pictures)


def public_text(text: Inline) -> Inline:
    """Returns a text without its secrets, the spaces that stood round them, or the links and lines that they filled."""
    if not has_secrets(text):
        return text
    parts: list[Inline | Node] = []
    for start, paragraph in paragraphs_of(text):
        if (words := strip(_public_parts(paragraph))) or not has_secrets(paragraph):
            parts += [start, words] if start and (parts or start.depth) else [words]
    return join(*parts)


def _public_parts(text: Inline) -> Inline:
    kept: Inline = ""
    follows_a_secret = False
    for part in parts_of(text):
        public: Inline | Node = part
        if isinstance(part, Container) and has_secrets((part,)):
            children = "" if isinstance(part, Secret) else _public_parts(part.children)
            public = wrap(part, children) if isinstance(part, Image) or not is_blank(children) else ""
        if public:
            kept = _close_gap(kept, public) if follows_a_secret else join(kept, public)
        follows_a_secret = not public
    return _close_gap(kept, "") if follows_a_secret else kept


def _close_gap(before: Inline, after: Inline | Node) -> Inline:
    """Joins what stood on each side of a secret, with no doubled space or line break, and no space before a stop."""
    *earlier, last = parts_of(before) or ("",)
    if not (isinstance(last, str) and isinstance(after, str)):
        return join(before, after)
    if not before or last.endswith("\n"):
        return join(before, after.lstrip(" \n"))
    return join(*earlier, last.rstrip(" ") if _NEEDS_NO_SPACE_BEFORE.match(after) else last, after)


def text_for_players(text: Inline, place: Place | None) -> Inline:
    """Returns a text without its secrets. Refuses one in which something seems meant as a secret, and is not one."""
    secrets = find_all(text, Secret)
    if mistake := next((secret.mistake for secret in secrets if secret.mistake), None):
        raise Fault(*mistake).at(place)
    return public_text(text) if secrets else text


def with_secrets_marked(text: Inline, label: str) -> Inline:
    """Returns a text in which each secret is ordinary words between bold brackets, after a label such as “Secret”."""

    def marked(node: Node) -> Inline | None:
        if not isinstance(node, Secret):
            return None
        return (
            join(node.children) if is_blank(node.children) else join(bold(f"[{label}:"), " ", node.children, bold("]"))
        )

    return replace(text, marked) if has_secrets(text) else text
