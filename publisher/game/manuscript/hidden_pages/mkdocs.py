"""Says which pages an MkDocs site leaves out."""

import os
import re
from pathlib import Path

from publisher.errors import quote
from publisher.game.manuscript.hidden_pages.gitignore import is_ignored
from publisher.game.manuscript.hidden_pages.site import Site, texts
from publisher.game.yaml.nodes import as_items

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")
_HIDING_PLUGIN = re.compile(r"exclude(?!-search)|filter|draft|encrypt")


class MkDocsSite(Site):
    """A site that publishes its `docs_dir`, but for `exclude_docs` and `draft_docs`. Its `nav` hides no page."""

    def __init__(self, folder: Path, config_file: Path) -> None:
        super().__init__(folder, config_file)
        docs_dir = ["docs", *texts(self.config.get("docs_dir"))][-1]  # under `!ENV`, the last is the default
        self._pages_folder = Path(os.path.normpath(folder / docs_dir))
        self._excluded = ["/templates/", *self._lines_of("exclude_docs")]
        self._drafts = self._lines_of("draft_docs")
        if "INHERIT" in self.config:
            self.warn_of_unread("`INHERIT`")
        for plugin in (name for item in as_items(self.config.get("plugins")) for name in texts(item)):
            if _HIDING_PLUGIN.search(plugin):
                self.warn_of_unread(f"The plug-in {quote(plugin)}")

    def _lines_of(self, key: str) -> list[str]:
        return self.patterns("\n".join(texts(self.config.get(key))).splitlines())

    def excludes(self, path: Path) -> bool:
        if not path.is_relative_to(self._pages_folder):
            return True
        names = path.relative_to(self._pages_folder).parts
        return is_ignored(names, self._excluded) or is_ignored(names, self._drafts)
