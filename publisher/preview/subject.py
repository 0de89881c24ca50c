"""What a preview was started on."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from publisher.api.games import find_source
from publisher.game.game import Manuscript
from publisher.party.load import game_folder, read_party


class Subject(NamedTuple):
    """With a party file and no source, the game is whichever that file names."""

    source: Path | Manuscript | None
    party: Path | None = None

    @property
    def folder(self) -> Path:
        """That the author's files are named from."""
        if isinstance(self.source, Manuscript):
            return self.source.folder
        return self.party.parent if self.party else self.source or Path.cwd()

    @property
    def key(self) -> str:
        """The same from one run to the next, for a tab to know whether what it remembers still applies."""
        return hashlib.blake2s(ascii(self).encode(), digest_size=8).hexdigest()

    def game_source(self) -> Path | Manuscript:
        if isinstance(self.source, Manuscript):
            return self.source
        if self.source or not self.party:
            return find_source(self.source)
        written = read_party(self.party).head
        return game_folder(written.game, written.place.folder) if written.game else find_source(None)
