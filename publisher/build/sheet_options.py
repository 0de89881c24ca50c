"""Defines the options for printing character sheets, and refuses those that cannot be combined."""

from typing import NamedTuple

from publisher.errors import UsageError
from publisher.layout.paper import Paper

PIECES = ("roster", "picks", "sheets", "rules", "tents")


class SheetOptions(NamedTuple):
    paper: str = "a4"
    packet: bool = False
    up: int = 1  # sheets to a page
    fillable: bool = False
    event: str = ""
    cards: bool = False  # each character's cards follow the sheets
    pieces: tuple[str, ...] = ()  # of a packet, if not all

    @property
    def chosen_pieces(self) -> tuple[str, ...]:
        return self.pieces or PIECES

    @property
    def is_duplex(self) -> bool:
        """Whether both sides of the paper are printed, which only rules on the backs of sheets call for."""
        return self.packet and {"sheets", "rules"} <= set(self.chosen_pieces)

    @property
    def words_in_file_name(self) -> list[str]:
        """The words by which a default file name tells these options from others, such as `packet` and `2up`."""
        is_used = {"packet": self.packet, "fillable": self.fillable, f"{self.up}up": self.up > 1}
        return [*(word for word in is_used if is_used[word]), *self.pieces, *(["cards"] if self.cards else [])]

    def for_one(self) -> "SheetOptions":
        """Returns the options for one player's file. By default their packet is their sheet and its rules."""
        if shared := [piece for piece in self.pieces if piece in ("roster", "picks")]:
            message = f"`pieces={shared[0]!r}` cannot be split into a file for each character: it lists them all."
            raise UsageError(message, "Print it on its own.")
        return self._replace(pieces=self.pieces or ("sheets", "rules")) if self.packet else self

    def check(self, format: str = "pdf") -> None:
        """Raises a `UsageError` if the options cannot be combined with each other, or with the format."""
        pdf_only = {
            "pieces=…": self.pieces,
            "packet=True": self.packet,
            f"up={self.up}": self.up > 1,
            "cards=True": self.cards,
            "fillable=True": self.fillable,
            "event=…": self.event and format == "json",
        }
        if format != "pdf" and (clash := [argument for argument, value in pdf_only.items() if value]):
            raise UsageError(f"`{clash[0]}` and `format={format!r}` cannot be combined: it shapes a PDF.", "Drop one.")
        if self.up == 3:
            raise UsageError("`up=…` must be 1, 2 or 4, not 3.")
        if self.up > 1 and self.pieces:
            raise UsageError(f"`pieces=…` and `up={self.up}` cannot be combined.", "Print the sheets on their own.")
        if self.up > 1 and self.packet:
            message = f"`packet=True` and `up={self.up}` cannot be combined: each sheet needs its own back."
            raise UsageError(message, "Drop one.")
        if self.up > 1:
            half_paper(self.paper, f"`up={self.up}`")


def half_paper(paper: str, option: str) -> Paper:
    """Returns half of the named paper, or refuses the `option` that asks for it if that would be too small."""
    if (whole := Paper.named(paper)).is_small or whole.width > whole.height:
        raise UsageError(
            f"{option} and `paper={paper!r}` cannot be combined: half of it is too small.", "Use a4 or letter."
        )
    return whole.half
