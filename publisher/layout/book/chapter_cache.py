"""Caches the work done on a book's chapters, so that only those which have changed are laid out again."""

import hashlib
import io
import pickle
from typing import Any

from publisher.aging_cache import AgingCache
from publisher.errors import Place
from publisher.layout.book.chapter import Chapter
from publisher.media.assets import EmbeddedPicture, Picture


class ChapterCache(AgingCache):
    """A cache for the chapters of books that share their font files and their language."""

    def recall(self, chapter: Chapter) -> Chapter:
        """Returns the chapter with the key and the items of an earlier one that says the same, if there is one.

        An edit moves all the later lines of its file, and that must not count as a change to their chapters.
        """
        styles = chapter.typesetter.styles
        digest, places = _fingerprint((chapter.items, styles.theme, styles.is_grey, chapter.spec, chapter.has_index))
        earlier, earlier_places = self.get_or_add(digest, (chapter, places))
        moved_places = {old: new for old, new in zip(earlier_places, places, strict=True) if old != new}
        return chapter._replace(items=earlier.items, key=earlier.key, moved_places=moved_places)


def _fingerprint(value: object) -> tuple[bytes, list[Place]]:
    """Returns a digest of all that a value holds but its places, and those places in order. Nothing is unpickled."""
    places: dict[Place, int] = {}

    def place_as_number(place: Place) -> tuple[Any, ...]:
        return int, (places.setdefault(place, len(places)),)

    def picture_as_its_state(picture: Picture) -> tuple[Any, ...]:
        return tuple, (picture.state,)

    stream = io.BytesIO()
    pickler = pickle.Pickler(stream)
    pickler.dispatch_table = {
        Place: place_as_number,
        Picture: picture_as_its_state,
        EmbeddedPicture: picture_as_its_state,
    }
    pickler.dump(value)
    return hashlib.blake2b(stream.getbuffer()).digest(), list(places)
