"""Warnings about a Markdown text, which know their line but not yet their file."""

from typing import NamedTuple

from publisher.errors import quote


class Notice(NamedTuple):
    """A warning that does not yet know its file. Of several with one `kind`, a file reports only the first."""

    line: int  # from 0
    message: str
    cure: str
    kind: str = ""
    may_leak: bool = False  # it is about what seems meant as a secret, so a players' edition is refused


def left_out(what: str, kind: str) -> Notice:
    """Returns a warning about something that only a web page can use. The caller fills in its line."""
    return Notice(0, f"{what} is for a web page, and is left out.", "Remove it if it has no use.", kind)


def hidden(typed: str) -> Notice:
    """Returns a warning about words that are left out because their markup hides them."""
    message = f"What {quote(typed)} hides is left out."
    return Notice(0, message, "To print it, remove that. If it has no use, remove it all.", "hidden")


def doubtful_secret(message: str, cure: str = "") -> Notice:
    """Returns a warning about markup that seems meant to keep something from the players, and may not do so."""
    cure = (
        cure or "Write “::: secret” and “:::” round it, or [words]{.secret}. If players may read it, change the word."
    )
    return Notice(0, message, cure, may_leak=True)


def printed_as_typed(typed: str, looks_like: str, cure: str = "") -> Notice:
    """Returns a warning about syntax that is not understood."""
    cure = cure or "Write out what it should say. To keep it, put \\ before its first sign, or ` round it."
    return Notice(0, f"{quote(typed)} looks like {looks_like}, and prints as typed.", cure, looks_like)
