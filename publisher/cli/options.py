"""The command-line options that several commands share, each as a decorator."""

from collections.abc import Callable
from typing import TypedDict, TypeVar

import click

import publisher
from publisher.output.formats import SHEET_FORMATS

Command = TypeVar("Command", bound=Callable[..., None])


class ManuscriptFlags(TypedDict):
    """The options that overrule a manuscript's front matter. Each is empty unless it is given."""

    title: str
    author: str
    language: str
    theme: str


class SheetFlags(TypedDict):
    """The options that go unchanged to `render_sheets` and `render_each`."""

    paper: str | None
    fonts: tuple[str, ...]
    packet: bool
    pieces: tuple[str, ...]
    event: str | None
    up: int
    cards: bool
    fillable: bool


class WordChoice(click.Choice):  # type: ignore[type-arg]
    """A choice among words in any case, which suggests the nearest one after a misspelling."""

    def __init__(self, *choices: str) -> None:
        super().__init__(choices, case_sensitive=False)

    def get_invalid_choice_message(self, value: object, ctx: click.Context | None) -> str:
        from publisher.errors import quote, suggest

        return f"{quote(ascii(value)[1:-1])} is not one of the choices. {suggest(value, self.choices)}"


def _combine(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Returns one decorator that adds all these options, in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


game = click.option("--game", metavar="ID|DIR", help="A shipped game or a folder.  [default: this folder's, or ddd]")
game_or_markdown = click.option(
    "--game", metavar="ID|PATH", help="A game, or a Markdown or Word file or folder.  [default: this folder's, or ddd]"
)
manuscript = _combine(
    click.argument("paths", metavar="[PATH]...", nargs=-1),
    click.option("--title", default="", help="For a manuscript: its title.  [default: its title heading, or its name]"),
    click.option("--author", default="", help="For a manuscript: who wrote it."),
    click.option("--language", default="", metavar="TAG", help="For a manuscript: its language, such as de or pt-BR."),
    click.option(
        "--theme", default="", metavar="NAME", help="For a manuscript: plain, delve, pamphlet, signal or a file."
    ),
)
option = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME",
    help="Put an optional rule in force. Repeatable.",
)
paper = click.option(
    "--paper", metavar="SIZE", help="a4, letter, a5, half-letter, or such as 6x9in.  [default: the game's, or a4]"
)
font = click.option(
    "--font", "fonts", multiple=True, metavar="FILE", help="A font for letters that the others lack. Repeatable."
)
output = _combine(
    click.option("-o", "--output", metavar="FILE", help="Where to write, or - for standard output."),
    click.option("--force", is_flag=True, help="Replace a file even if publish did not write it, or it has changed."),
)
audience = click.option(
    "--for",
    "audience",
    type=WordChoice("gm", "players"),
    default="gm",
    help="players leaves out the secrets.  [default: gm]",
)
quiet = click.option("-q", "--quiet", is_flag=True, help="Say nothing unless something is wrong.")
raw = click.option("--raw", is_flag=True, help="Keep the first dice as they fall: legal, perhaps hopeless.")
seed = click.option("--seed", help="The same seed gives the same people.")
sheet_flags = _combine(
    font,
    click.option("--packet", is_flag=True, help="Add a roster, a pick list, rules on each back, and name tents."),
    click.option(
        "--pieces",
        multiple=True,
        metavar="A[,B]",
        help="Only these of the packet: roster, picks, sheets, rules, tents.",
    ),
    click.option("--event", help="Print this on every piece. A party file remembers it."),
    click.option("--up", type=click.IntRange(1, 4), default=1, metavar="1|2|4", help="So many sheets to a page."),
    click.option("--cards", is_flag=True, help="Add each character's own cards, with their numbers worked out."),
    click.option("--fillable", is_flag=True, help="Make values, tick boxes and notes into form fields."),
    click.option("--format", type=WordChoice(*SHEET_FORMATS), help="html is for phones.  [default: by -o, or pdf]"),
    click.option("--each", is_flag=True, help="Write a file for each character, into -o as a folder."),
)
settings = click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Fix a choice. Repeatable.")


def parse_settings(settings: tuple[str, ...]) -> dict[str, str]:
    """Turns the values of `--set` into the API's `choices`."""
    choices: dict[str, str] = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        if not value.strip():
            raise publisher.UsageError(f"“{setting}” does not give a value.", "Write it like --set name=Ilse.")
        if choices.setdefault(key, value) != value:
            raise publisher.UsageError(f"“{key}” is given twice.", "Keep one. For a list, put commas between.")
    return choices
