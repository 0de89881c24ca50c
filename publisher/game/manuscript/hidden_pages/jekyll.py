"""Says which pages a Jekyll site leaves out."""

from fnmatch import fnmatchcase
from pathlib import Path

from publisher.game.manuscript.hidden_pages.site import Site, flag, setting, texts
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.yaml.nodes import Node, as_items

CONFIG_NAMES = ("_config.yml", "_config.yaml", "_config.toml")


class JekyllSite(Site):
    """A site that hides pages by `exclude`, by an underscore that names no collection, and by its `defaults`."""

    def __init__(self, folder: Path, config_file: Path) -> None:
        super().__init__(folder, config_file)
        collections = [f"_{name}" for name in texts(self.config.get("collections"))]
        self._included = {"_posts", *texts(self.config.get("include")), *collections}
        self._excluded = self.patterns(texts(self.config.get("exclude")))
        self._defaults = [
            (setting(default, "scope"), is_published)
            for default in as_items(self.config.get("defaults"))
            if (is_published := flag(setting(default, "values", "published"))) is not None
        ]

    def excludes(self, path: Path) -> bool:
        inner = path.relative_to(self.folder)
        is_underscored = any(part.startswith("_") and part not in self._included for part in inner.parts)
        return is_underscored or any(_lies_under(inner, pattern) for pattern in self._excluded)

    def withholds(self, file: MarkdownFile) -> bool:
        inner = file.place.file.relative_to(self.folder)
        defaults = [(scope, is_published) for scope, is_published in self._defaults if _is_in_scope(inner, scope)]
        defaults.sort(key=lambda default: len(_path_of(default[0])))  # the longest path wins, and then the last
        return bool(defaults) and not defaults[-1][1] and not file.is_set("published")


def _lies_under(path: Path, pattern: str) -> bool:
    """Tells whether a pattern matches a relative path, or a folder on the way to it."""
    return any(fnmatchcase(inner.as_posix(), pattern.strip("/")) for inner in (path, *path.parents[:-1]))


def _path_of(scope: Node | None) -> str:
    return "".join(texts(setting(scope, "path")))


def _is_in_scope(path: Path, scope: Node | None) -> bool:
    """Tells whether a file has the path and the type, such as `posts`, to which some defaults apply."""
    page_type = next((part[1:] for part in path.parts[:-1] if part.startswith("_")), "pages")
    return _lies_under(path, _path_of(scope) or "*") and texts(setting(scope, "type")) in ([], [page_type])
