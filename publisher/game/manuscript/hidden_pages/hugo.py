"""Says which pages a Hugo site leaves out."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from publisher.errors import Place, Problems, UserError, quote
from publisher.game.manuscript.hidden_pages.site import Site, flag, setting, texts
from publisher.game.manuscript.markdown_files import MarkdownFile, read_markdown
from publisher.game.yaml.nodes import MapNode, Node, as_items
from publisher.media.safe_paths import is_inside

CONFIG_NAMES = tuple(
    f"{folder}{stem}.{suffix}"
    for folder in ("", "config/_default/")
    for stem in ("hugo", "config")
    for suffix in ("toml", "yaml", "yml", "json")
)
TELLING_KEYS = ("baseurl", "contentdir", "ignorefiles", "languagecode")  # which show that a `config.toml` is Hugo's
_MOST_REPEATS, _MOST_CHOICES = 2, 5  # in a regular expression, since one with more could take hours to match


def is_unrendered(keys: Node | None) -> bool:
    """Tells whether this front matter keeps Hugo from making a page of its file."""
    render = setting(keys, "build", "render") or setting(keys, "_build", "render")
    return bool(flag(setting(keys, "headless"))) or flag(render) is False or render in ("never", "link")


class HugoSite(Site):
    """A site that publishes its content folders, but for `ignoreFiles`, drafts, and pages that are not yet due."""

    def __init__(self, folder: Path, config_file: Path) -> None:
        super().__init__(folder, config_file)
        self._content_folders = [Path(os.path.normpath(folder / name)) for name in self._content_folder_names()]
        self._ignored = list(self._compiled(self.patterns(texts(setting(self.config, "ignorefiles")))))
        self._cascades_of: Callable[[Path], list[Node]] = cache(self._read_cascades)
        self._is_bundle: Callable[[Path], bool] = cache(_is_leaf_bundle)

    def _content_folder_names(self) -> list[str]:
        languages = setting(self.config, "languages")
        owners = [self.config, *(languages.values() if isinstance(languages, MapNode) else ())]
        names = [name for owner in owners for name in texts(setting(owner, "contentdir"))]
        for mount in as_items(setting(self.config, "module", "mounts")):
            if "".join(texts(setting(mount, "target"))).startswith("content"):
                names += texts(setting(mount, "source"))
                if any(key.lower().endswith("files") for key in texts(mount)):
                    self.warn_of_unread("A mount's list of files")
        return [*names, "content"]

    def _compiled(self, patterns: list[str]) -> Iterator[re.Pattern[str]]:
        for pattern in patterns:
            repeats, choices = len(re.findall(r"[*+{]", pattern)), len(re.findall(r"[?|]", pattern))
            with suppress(re.error, OverflowError, RecursionError):
                if repeats <= _MOST_REPEATS and choices <= _MOST_CHOICES and not re.search(r"\)[*+{]", pattern):
                    yield re.compile(pattern)
                    continue
            self.warn_of_unread(f"The pattern {quote(pattern)}")

    def _folders_over(self, path: Path) -> list[Path]:
        """Returns the folders from a file's own up to its content folder, or none if it is not content."""
        content = next((folder for folder in self._content_folders if path.is_relative_to(folder)), None)
        return [folder for folder in path.parents if content and folder.is_relative_to(content)]

    def excludes(self, path: Path) -> bool:
        if not (folders := self._folders_over(path)):
            return True
        # A folder with an index.md is one page, and its other files are only there for that page to use.
        bundles = folders[1:-1] if _stem(path) == "index" else folders[:-1]
        return any(map(self._is_bundle, bundles)) or any(pattern.search(path.as_posix()) for pattern in self._ignored)

    def withholds(self, file: MarkdownFile) -> bool:
        path = file.place.file
        folders = self._folders_over(path)
        cascades = [cascade for folder in folders for cascade in self._cascades_of(folder)]
        cascades += as_items(setting(self.config, "cascade"))
        keys = MapNode()
        for layer in [file.front_matter, *(cascade for cascade in cascades if _targets(cascade, path, folders[-1]))]:
            for key, value in layer.items() if isinstance(layer, MapNode) else ():
                keys.setdefault(key.lower(), value)
        return bool(flag(keys.get("draft"))) or is_unrendered(keys) or self._is_out_of_date(keys)

    def _read_cascades(self, folder: Path) -> list[Node]:
        """Returns the front matter that a folder's `_index.md` hands down to all that is in the folder."""
        cascades = []
        for index in sorted(folder.glob("_index*.md")):
            with suppress(UserError):
                if is_inside(index, self.folder):
                    keys = read_markdown(Place(index, 1, self.folder), Problems()).front_matter
                    cascades += as_items(setting(keys, "cascade"))
        return cascades

    def _is_out_of_date(self, keys: MapNode) -> bool:
        """Tells whether a page is not yet due or has expired, on a site that does not build such pages."""
        today = date.today().isoformat()
        start, end = _day(keys, "publishdate", "pubdate", "date"), _day(keys, "expirydate", "unpublishdate")
        is_early = start > today and not flag(setting(self.config, "buildfuture"))
        return is_early or ("" < end <= today and not flag(setting(self.config, "buildexpired")))


def _day(keys: MapNode, *names: str) -> str:
    """Returns the first date that one of these keys gives, such as `2024-05-31`, or an empty text."""
    values = (text for name in names for text in texts(keys.get(name)))
    return next((text[:10] for text in values if re.match(r"\d{4}-\d\d-\d\d", text)), "")


def _stem(path: Path) -> str:
    """Returns a file's name without its language or its ending: `index.de.md` gives `index`."""
    return path.name.partition(".")[0]


def _is_leaf_bundle(folder: Path) -> bool:
    return {"index", "_index"} & set(map(_stem, folder.glob("*index*.md"))) == {"index"}


def _targets(cascade: Node, path: Path, content_folder: Path) -> bool:
    """Tells whether a cascade's `target`, if it has one, takes in this file."""
    is_index = _stem(path) in ("index", "_index")
    names = (path.parent if is_index else path.with_name(_stem(path))).relative_to(content_folder).parts
    kind = "page" if _stem(path) != "_index" else "section" if names else "home"
    facts = {"path": "/" + "/".join(names).lower(), "kind": kind, "environment": "production"}
    target = setting(cascade, "target") or setting(cascade, "_target")
    return all(_matches(fact, glob) for key, fact in facts.items() for glob in texts(setting(target, key)))


def _matches(text: str, glob: str) -> bool:
    """Tells whether a text matches a glob, which may have choices between braces, as `/{gm,notes}/**` has."""
    before, _, rest = glob.lower().partition("{")
    choices, _, after = rest.partition("}")
    return any(fnmatchcase(text, before + choice + re.sub(r"\{.*\}", "*", after)) for choice in choices.split(","))
