"""Finds the sites that a manuscript's files belong to, and asks them which of the files are hidden."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from publisher.game.manuscript.hidden_pages import hugo, jekyll, mkdocs
from publisher.game.manuscript.hidden_pages.site import Site, flag, setting
from publisher.game.manuscript.markdown_files import MarkdownFile

_BUILDERS = (
    (jekyll.JekyllSite, jekyll.CONFIG_NAMES),
    (mkdocs.MkDocsSite, mkdocs.CONFIG_NAMES),
    (hugo.HugoSite, hugo.CONFIG_NAMES),
)


class HiddenPages:
    """The sites round some files. `roots` gives, for each file, the folder that the command named to reach it."""

    def __init__(self, roots: Mapping[Path, Path]) -> None:
        folders = sorted({folder for parent in {file.parent for file in roots} for folder in (parent, *parent.parents)})
        sites = [site for folder in folders for site in _sites_in(folder)]
        self._sites_by_root: dict[Path, list[Site]] = {}
        for root in dict.fromkeys(roots.values()):
            files = [file for file in roots if roots[file] == root]
            self._sites_by_root[root] = [site for site in sites if _has_a_say(site, root, files)]
        used_sites = dict.fromkeys(site for sites in self._sites_by_root.values() for site in sites)
        self.warnings = [warning for site in used_sites for warning in site.warnings]

    def __contains__(self, file: MarkdownFile) -> bool:
        path = file.place.file
        sites = [site for site in self._sites_by_root[file.place.folder] if path.is_relative_to(site.folder)]
        is_hidden_by_a_site = any(site.excludes(path) or site.withholds(file) for site in sites)
        return is_hidden_by_a_site or is_withheld(file) or path.stem == "404"


def _sites_in(folder: Path) -> Iterator[Site]:
    for builder, names in _BUILDERS:
        for name in names:
            if os.path.isfile(folder / name):  # noqa: PTH113 (it never raises)
                site = builder(folder, folder / name)
                is_generic = name.startswith("config.")  # as any program may call its own file
                if not is_generic or any(setting(site.config, key) is not None for key in hugo.TELLING_KEYS):
                    yield site
                    break


def _has_a_say(site: Site, root: Path, files: list[Path]) -> bool:
    """Tells whether a site decides what prints from a folder. An author who names one that it wholly omits wants it."""
    if site.folder.is_relative_to(root):
        return True
    return root.is_relative_to(site.folder) and not all(map(site.excludes, files))


def is_withheld(file: MarkdownFile) -> bool:
    """Tells whether a file's own front matter says not to publish it, in the way of any tool."""
    keys = file.front_matter
    is_unpublished = any(flag(setting(keys, key)) is False for key in ("published", "publish", "dg-publish"))
    return is_unpublished or bool(flag(setting(keys, "draft"))) or hugo.is_unrendered(keys)
