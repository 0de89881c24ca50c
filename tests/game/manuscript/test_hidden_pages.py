"""A page that its site would not publish is left out of the book, and named."""

import re

import pytest

from publisher import load_game, load_manuscript, render_book
from tests.support import write_files


def book(files, folder="site"):
    """The paths of the pages that print, and the warnings. Each page is given as its front matter."""
    pages = {name: f"---\n{keys}\n---\nPAGE:{name.encode().hex()}" for name, keys in files.items() if ".md" in name}
    write_files("site", files | pages)
    game = load_manuscript(folder)
    document = render_book(game, format="html")
    printed = {bytes.fromhex(name).decode() for name in re.findall(r"PAGE:(\w+)", document.data.decode())}
    return printed, " ".join(warning.message for warning in dict.fromkeys([*game.warnings, *document.warnings]))


def check(config, shown, hidden, folder="site"):
    printed, warnings = book(config | shown | hidden, folder)
    assert printed == set(shown)
    assert warnings.count("is left out") == len(hidden)


def pages(*names):
    return dict.fromkeys(names, "")


MKDOCS = """\
site_name: !ENV [NAME, Fen]
markdown_extensions:
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
exclude_docs: |
  # For the referee
  gm/
  /plot.md
  *.secret.md
  !open.secret.md
  maps/**/key.md
draft_docs: |
  later-*
not_in_nav: |
  aside.md
"""


@pytest.mark.parametrize("folder", ["site", "site/docs"])
def test_mkdocs_excludes_and_drafts_are_left_out(folder):
    shown = pages("docs/a.md", "docs/aside.md", "docs/fen/plot.md", "docs/open.secret.md", "docs/key.md")
    hidden = pages("docs/fen/gm/b.md", "docs/plot.md", "docs/c.secret.md", "docs/maps/key.md", "docs/later-on/d.md")
    check({"mkdocs.yml": MKDOCS}, shown, hidden, folder)


def test_what_lies_outside_a_sites_pages_is_left_out():
    check({"mkdocs.yml": "docs_dir: rules"}, pages("rules/a.md"), pages("notes.md", "docs/b.md"))


@pytest.mark.parametrize("folder", ["notes", "docs/gm"])
def test_a_folder_that_the_site_omits_prints_when_it_is_named(folder):
    check({"mkdocs.yml": MKDOCS}, pages(f"{folder}/a.md", f"{folder}/b.md"), {}, f"site/{folder}")


@pytest.mark.parametrize("folder", ["site", "site/content"])
@pytest.mark.parametrize(
    "config",
    [{"hugo.toml": r"ignoreFiles = ['\.gm\.md$']"}, {"config/_default/config.yaml": r"ignorefiles: ['\.gm\.md$']"}],
)
def test_hugo_ignored_files_and_hidden_front_matter_are_left_out(config, folder):
    shown = {"content/a.md": "date: 2001-01-01", "content/b.md": "build: {list: never}", "content/inn/index.md": ""}
    hidden = pages("content/plot.gm.md", "content/inn/cellar.md", "content/parts/clue.md") | {
        "content/c.md": "Draft: true",
        "content/d.md": "build: {render: never}",
        "content/e.md": "_build: {render: false}",
        "content/f.md": "publishDate: 2999-01-01",
        "content/g.md": "expiryDate: 2001-01-01",
        "content/parts/index.md": "headless: true",
    }
    check(config, shown, hidden, folder)


def test_a_hugo_cascade_hides_the_pages_that_do_not_overrule_it():
    config = {"hugo.yaml": "cascade: [{draft: true, target: {path: '/{plots,maps}/**'}}]"}
    shown = {"content/a.md": "", "content/gm/open.md": "build: {render: always}"}
    hidden = pages("content/gm/deep/b.md", "content/maps/c.md")
    check(config, shown, hidden | {"content/gm/_index.md": "cascade: {build: {render: never}}"})


def test_another_programs_configuration_hides_nothing():
    check({"config.toml": "colour = 'red'"}, pages("a.md", "content/b.md"), {})


def test_jekyll_defaults_hide_pages_even_from_above_the_folder():
    config = {"_config.yml": "defaults: [{scope: {path: rules/gm}, values: {published: false}}]"}
    check(config, {"rules/a.md": "", "rules/gm/b.md": "published: true"}, pages("rules/gm/c.md"), "site/rules")


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({"mkdocs.yml": "docs_dir: content\nplugins: [search, exclude: {glob: [b.md]}]"}, "The plug-in “exclude”"),
        ({"hugo.toml": "ignoreFiles = ['(a+)+$']"}, "The pattern “(a+)+$”"),
        ({"hugo.toml": "ignoreFiles = ["}, "This file"),
        ({"_config.yml": "- exclude"}, "This file"),
    ],
)
def test_a_setting_that_may_hide_pages_and_is_not_followed_is_named(config, named):
    printed, warnings = book(config | pages("content/a.md", "content/b.md"))
    assert len(printed) == 2
    assert f"{named} is not understood" in warnings


def test_a_draft_in_a_games_book_is_left_out_and_named():
    files = {"game.yaml": "title: Fen", "book/a.md": "# Eels\nOpen.", "book/b.md": "---\ndraft: true\n---\nSECRET"}
    game = load_game(write_files("game", files), with_book=True)
    document = render_book(game, format="html")
    assert b"SECRET" not in document.data
    assert any("“b.md” is marked as unpublished" in warning.message for warning in [*game.warnings, *document.warnings])
