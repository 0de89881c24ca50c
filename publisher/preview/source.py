"""The files that a preview was started on: a game, a manuscript or a party file."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from publisher.api.games import find_source
from publisher.game.game import Manuscript
from publisher.party.load import game_folder, read_party


class PreviewSource(NamedTuple):
    """A game's folder or a manuscript, a party file, or both. A party file alone names its own game."""

    game: Path | Manuscript | None
    party_file: Path | None = None
    is_for_players: bool = False  # the book is shown without its secrets

    @property
    def folder(self) -> Path:
        """The folder that the author's files are named from in messages."""
        if isinstance(self.game, Manuscript):
            return self.game.folder
        return self.party_file.parent if self.party_file else self.game or Path.cwd()

    @property
    def key(self) -> str:
        """A hash that is the same each time the preview is started on these files."""
        return hashlib.blake2s(ascii(self).encode(), digest_size=8).hexdigest()

    def find_game(self) -> Path | Manuscript:
        """Returns what to load the game from. A party file is read again each time, since it may have been edited."""
        if isinstance(self.game, Manuscript):
            return self.game
        if self.game or not self.party_file:
            return find_source(self.game)
        head = read_party(self.party_file).head
        return game_folder(head.game, head.place.folder) if head.game else find_source(None)
