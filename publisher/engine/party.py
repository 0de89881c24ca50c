"""The `Party` class: some characters of one game, rolled together or read from one party file."""

from pathlib import Path

from msgspec import Struct, structs

from publisher.engine.character import Character
from publisher.engine.plan import Plan
from publisher.errors import Problem
from publisher.game import model
from publisher.game.game import Game
from publisher.game.yaml.nodes import MapNode


class PartySource(Struct, frozen=True, kw_only=True):
    """A party file as it was read."""

    data: bytes
    root: MapNode  # the YAML of `data`
    head: model.PartyFile  # the same, checked
    entries: tuple[MapNode, ...]  # one for each character, with any that have been added or changed since
    on_disk: bytes | None = None  # what the file holds, if that is not `data` because it has been saved in memory


class Party(Struct, frozen=True, kw_only=True, eq=False):
    """Some characters, with the arguments that they were rolled or opened with."""

    plan: Plan
    seed: str
    options: tuple[str, ...]
    raw: bool
    characters: tuple[Character, ...]
    warnings: tuple[Problem, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()  # the choices that were fixed for everyone
    only: int | None = None  # the one number that was asked for
    count: int | None = None  # of the batch, where that decided who was in each party
    size: int | None = None  # of each party, if that was asked for
    classes: tuple[str, ...] = ()  # that were dealt in turn
    blank: tuple[str, ...] = ()  # the choices that were left for the players
    level: int | None = None  # that everyone in the file was brought to
    event: str = ""  # what its file says to print on every piece
    source: PartySource | None = None
    news: tuple[str, ...] = ()  # who has joined or been replaced, and what a player typed

    def __repr__(self) -> str:
        return f"<Party of {len(self.characters)} for {self.game.id}>"

    @property
    def game(self) -> Game:
        return self.plan.game

    @property
    def tables(self) -> list["Party"]:
        """Returns a party for each group of the characters who play together."""
        groups: dict[int, list[Character]] = {}
        for character in self.characters:
            groups.setdefault(character.request.party, []).append(character)
        return [structs.replace(self, characters=tuple(groups[number])) for number in sorted(groups)]

    @property
    def file(self) -> Path | None:
        return self.source.root.place.file if self.source else None
