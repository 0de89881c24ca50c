"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click


class Typed(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """Text that ends up on a page or in a file name."""

    name = "text"
    longest = 2000

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from publisher.errors import Fault
        from publisher.language.markup import one_line

        if len(value) > self.longest:
            self.fail(f"It is over {self.longest} characters long.", param, ctx)
        try:
            return one_line(value)
        except Fault as fault:
            self.fail(f"{fault.message} {fault.cure}", param, ctx)


class Word(click.Choice):  # type: ignore[type-arg]
    def __init__(self, *choices: str) -> None:
        super().__init__(choices, case_sensitive=False)

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        from publisher.errors import quote, suggest

        return f"{quote(ascii(value)[1:-1])} is not one of the choices. {suggest(value, self.choices)}"


def _all(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


game = click.option("--game", metavar="ID|DIR", help="A shipped game or a folder.  [default: this folder's, or ddd]")
option = click.option(
    "--option",
    "options",
    type=Typed(),
    multiple=True,
    metavar="NAME",
    help="Put an optional rule in force. Repeatable.",
)
paper = click.option(
    "--paper", type=Word("a4", "letter", "a5"), default="a4", show_default=True, help="The paper size."
)
output = click.option("-o", "--output", metavar="FILE", help="Where to write, or - for standard output.")
quiet = click.option("-q", "--quiet", is_flag=True, help="Say nothing unless something is wrong.")
raw = click.option("--raw", is_flag=True, help="Keep the first dice as they fall: legal, perhaps hopeless.")
seed = click.option("--seed", type=Typed(), help="The same seed gives the same people.")
sheet_layout = _all(
    click.option("--packet", is_flag=True, help="Add a roster, a pick list, rules on each back, and name tents."),
    click.option("--event", type=Typed(), default="", help="Print this on every piece."),
    click.option("--up", type=click.IntRange(1, 2), default=1, metavar="1|2", help="2 puts two half sheets on a page."),
    click.option("--fillable", is_flag=True, help="Make values, tick boxes and notes into form fields."),
    click.option("--format", "form", type=Word("pdf", "json"), default="pdf", show_default=True, help="What to write."),
)
