"""Brings the YAML of a game in format 1 up to date as it is read. No other module knows that format.

In format 1, a part of a game could be marked `extra: yes`, and an extra gave way to a hack:

- A hack's item, table or value of the same id took its place, unless that was marked `extra: yes` too.
- It went when the hack removed or rewrote the item that it `goes_with`, or a section that it links to.
- Inherited formulas read `nothing` for an extra step or table that had gone, and extras that printed it went too.

The migration makes those changes to the nodes, with a note for each, and then takes the two keys out.
"""

import re
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import yaml

from publisher import shipped
from publisher.errors import Place, Problem, Problems, quote
from publisher.game.inherit import flag_is_set, item_id, merges_by_id, step_name
from publisher.game.omissions import left_out
from publisher.game.yaml.nodes import (
    ListNode,
    MapNode,
    Node,
    Scalar,
    as_items,
    child_list,
    child_mapping,
    mapping,
    scalar,
    with_text,
)
from publisher.game.yaml.reader import yaml_loader
from publisher.ids import slug

AnyNode = TypeVar("AnyNode", bound=Node)

# The keys of format 1 that hold items which could be extras, and those that hold formulas.
_ITEM_KEYS = {
    "steps", "remarks", "panels", "cards", "blanks", "columns", "entries", "tracks", "layouts", "pages", "values",
    "details", "track", "chapters", "sections",
}  # fmt: skip
_FORMULA_KEYS = {
    "when", "for_each", "dice", "times", "from", "count", "where", "weight", "start_with", "budget", "cost", "to",
    "favour", "points", "on", "limit", "be", "among", "lowest", "highest", "unless", "until", "at_most", "start", "add",
    "takes", "with", "prefer", "require", "distinct", "export", "keeps", "boxes", "ticked", "marks", "capacity", "pips",
    "die", "own", "copies",
}  # fmt: skip
_NAMES_FOR_PARTIES = ("party", "others", "seat", "pregen_level")  # the oldest hacks were free to use these
_TAG = re.compile(r"\{\{[^{}]*\}\}|\{%[^{}]*%\}")
_TEXT_OR_NAME = re.compile(r"""'[^']*'|"[^"]*"|“[^“”]*”|(?<![\w.])(?P<name>(?:tables\.)?[^\W\d]\w*)(?:\.\w+)*""")
_LINK = re.compile(r"\]\(#([\w-]+)\)")
_SAME_ID = "A hack in format 1 has its own part with that id."
_TO_CHANGE_IT = "To change the inherited one instead, write `format: 2` in game.yaml."


class Migration:
    """The migration of one game and of those that it extends. It does nothing to a game that is all in format 2.

    Call `prepare` or its like before a folder's file is merged, and `finish` on the merged result.
    """

    def __init__(self, folders: list[Path], problems: Problems) -> None:
        self.problems = problems
        self.optional_places: set[Place] = set()  # of the inherited extras, which may be left out if they fail
        self._folders = folders  # the oldest first
        self._old_folders: set[Path] = set()
        self._gone_names: dict[str, Path] = {}  # such as `coins` or `tables.gems`, each with the hack that took it
        self._extra_tables: dict[str, Node] = {}  # as they were before the folder that is being merged

    def read_format(self, manifest: MapNode, folder: Path) -> None:
        """Notes whether a folder's game.yaml is in format 1, which it need not say."""
        if manifest.get("format", "1") == "1":
            self._old_folders.add(folder)

    def prepare(self, document: str, base: Node | None, change: Node, folder: Path) -> None:
        """Takes out of `base` the extras that give way to one folder's `change` of a document such as `sheet`."""
        self._mark_shipped_extras(document, change, folder)
        if folder not in self._old_folders or base is None:
            return
        if document == "book":
            self._give_way_across_chapters(base, change, folder)
        self._give_way(base, change, "chapters" if document == "book" else "", folder)

    def prepare_values(self, recipe: MapNode, values: dict[str, Node]) -> None:
        """Takes out of the merged character.yaml the extra steps whose names a hack has given to its `values`."""
        steps = child_list(recipe, "steps")
        for name, value in values.items():
            folder = value.place.folder
            if folder not in self._old_folders:
                continue
            if name in _NAMES_FOR_PARTIES:
                self._take_party_name(name, value, folder)
            for step in list(steps):
                if step_name(step) == name and _is_extra(step) and self._is_older(step.place, folder):
                    self._take_out(step, steps, "steps", folder, _SAME_ID)

    def prepare_tables(self, tables: MapNode, changes: MapNode, folder: Path) -> None:
        """Takes out of `tables` the extras that give way to one folder's tables."""
        self._mark_shipped_extras("tables", changes, folder)
        for name in [name for name in changes if name in self._extra_tables] if folder in self._old_folders else ():
            if tables[name] is not self._extra_tables[name]:  # a spreadsheet has replaced it, and keeps its kinds
                tables[name] = mapping({}, tables[name].place)
                del self._extra_tables[name]
            elif _takes_the_id(changes[name]):
                self._note(f"table {quote(name)}", tables.pop(name), _SAME_ID)

    def after_tables(self, tables: MapNode, folder: Path) -> None:
        """Notes which extra tables one folder has taken away, and takes out the extras that link to those."""
        gone = [name for name in self._extra_tables if not _is_extra(tables.get(name))]
        for name in gone if folder in self._old_folders else ():
            self._gone_names[f"tables.{name}"] = folder
            for other_name, table in list(tables.items()):
                is_linked = isinstance(table, MapNode) and f"tables.{name}" in child_mapping(table, "columns").values()
                if is_linked and _is_extra(table) and table.place.folder != folder:
                    self._note(f"table {quote(other_name)}", tables.pop(other_name), _needs(f"tables.{name}"))
                    gone.append(other_name)
        self._extra_tables = {name: table for name, table in tables.items() if _is_extra(table)}

    def finish(self, document: str, merged: AnyNode) -> AnyNode:
        """Returns a merged document in format 2. Call it only after the steps and the tables have been prepared."""
        if not self._old_folders:
            return merged
        if document == "book":
            self._take_out_dead_links(merged)
        if document == "tables" and isinstance(merged, MapNode):
            for table in merged.values():
                self._remove_marks(table)
        if document in ("game", "tables"):  # their keys are the author's, and their formulas are all in tags
            if self._gone_names:
                self._with_tags_rewritten(merged)
            return merged
        if document == "generators" and isinstance(merged, MapNode):
            for name, generator in list(merged.items()):
                gone: set[str] = set()
                merged[name] = self._upgraded(generator, "", False, gone)
                if gone and generator.place.folder != self._folders[-1]:
                    self._note(f"generator {quote(name)}", merged.pop(name), _needs(min(gone)))
        else:
            self._upgraded(merged, "chapters" if document == "book" else "", False, set())
        return merged

    @cached_property
    def _shipped_extras(self) -> dict[str, dict[str, dict[str, str]]]:
        """Returns each extra's path and what it goes with, by game and by document."""
        return dict(yaml.load(Path(__file__).with_name("format_1_extras.yaml").read_bytes(), yaml_loader()))

    def _mark_shipped_extras(self, document: str, node: Node, folder: Path) -> None:
        """Marks the parts of a shipped game that were extras, if a hack in format 1 extends it."""
        if folder.parent != shipped.GAMES or not self._old_folders:
            return
        for path, companion in self._shipped_extras.get(folder.name, {}).get(document, {}).items():
            if isinstance(part := _follow(node, path), MapNode):
                part["extra"] = scalar("yes", part.place)
                if companion:
                    part["goes_with"] = scalar(companion, part.place)

    def _give_way(self, base: Node | None, change: Node, key: str, folder: Path) -> None:
        """Walks a hack's change beside what it inherits, and takes the extras that give way out of each list."""
        if isinstance(base, MapNode) and isinstance(change, MapNode) and not flag_is_set(change, "replace"):
            for child_key, child in change.items():
                self._give_way(base.get(child_key), child, child_key, folder)
        if not (isinstance(base, ListNode) and isinstance(change, ListNode) and merges_by_id(change, key)):
            return
        changes = {item_id(item, key): item for item in reversed(change)}
        changes.pop("", None)
        inherited_ids = {item_id(item, key) for item in base}
        rewritten_ids = {name for name, item in changes.items() if name in inherited_ids and _rewrites(item)}
        for item in list(base):
            changed = changes.get(item_id(item, key))
            companion = slug(str(item.get("goes_with", ""))) if isinstance(item, MapNode) else ""
            if not _is_extra(item) or item.place.folder == folder:
                if changed is not None:
                    self._give_way(item, changed, "", folder)
            elif changed is None:
                if companion in rewritten_ids:
                    reason = f"It goes with {quote(companion)}, which is removed or rewritten."
                    self._take_out(item, base, key, folder, reason)
            elif _takes_the_id(changed):
                self._take_out(item, base, key, folder, _SAME_ID)
            elif not flag_is_set(changed, "remove"):
                self._give_way(item, changed, "", folder)
            elif key == "steps":
                self._gone_names[step_name(item)] = folder
        if key == "steps":
            for name in (changes.keys() - inherited_ids).intersection(_NAMES_FOR_PARTIES):
                self._take_party_name(name, changes[name], folder)

    def _take_party_name(self, name: str, node: Node, folder: Path) -> None:
        """Hides from inherited formulas a hack's own step or value with a name such as `seat`."""
        self._gone_names[name] = folder
        if folder != self._folders[0]:
            message = f"Inherited formulas read `nothing` for {quote(name)}, since a hack in format 1 has its own."
            self.problems.note(Problem(node.place, message, "Rename it to keep what the game does for a party."))

    def _give_way_across_chapters(self, chapters: Node, changes: Node, folder: Path) -> None:
        """Takes out an extra section whose id a hack uses in any chapter, since a book has one set of ids."""
        changes_by_id = _book_parts_by_id(changes)
        for sections in _section_lists(chapters):
            for section in list(filter(_is_extra, sections)):
                changed = changes_by_id.get(item_id(section, "sections"))
                if changed is not None and _takes_the_id(changed):
                    self._take_out(section, sections, "sections", folder, _SAME_ID)

    def _take_out_dead_links(self, chapters: Node) -> None:
        """Takes out an inherited extra section that links to a removed part, since it tells of rules that are gone."""
        own_folder = self._folders[-1]
        ids = _book_parts_by_id(chapters).keys()
        for sections in _section_lists(chapters):
            for section in list(sections):
                if isinstance(section, MapNode) and _is_extra(section) and section.place.folder != own_folder:
                    dead_links = [link for link in _LINK.findall(str(section.get("text"))) if slug(link) not in ids]
                    if dead_links:
                        reason = f"It links to {quote(dead_links[0])}, which is not in the book."
                        self._take_out(section, sections, "sections", own_folder, reason)

    def _upgraded(self, node: Node, key: str, is_formula: bool, gone: set[str]) -> Node:
        """Returns a node in format 2, and adds the gone names that it said to `gone`. Only a text is a new node."""
        if isinstance(node, Scalar):
            return self._rewritten(node, key, is_formula, gone)
        if isinstance(node, MapNode):
            if key in _ITEM_KEYS:  # one item alone needs no list round it
                self._remove_marks(node)
            for child_key, child in node.items():
                holds_formulas = (
                    is_formula or child_key in _FORMULA_KEYS or (child_key == "values" and "assign" in node)
                )
                node[child_key] = self._upgraded(child, child_key, holds_formulas, gone)
        elif key in _ITEM_KEYS and not is_formula:
            node[:] = [upgraded for item in node if (upgraded := self._upgraded_item(item, key, gone)) is not None]
        else:
            node[:] = [self._upgraded(item, "", is_formula and not _is_quoted(item), gone) for item in node]
        return node

    def _upgraded_item(self, item: Node, key: str, gone: set[str]) -> Node | None:
        """Returns one item of a list in format 2, or None for an inherited extra that needs a gone name."""
        is_inherited_extra = _is_extra(item) and item.place.folder != self._folders[-1]
        needed: set[str] = set()
        item = self._upgraded(item, key, False, needed)
        gone |= needed
        if key == "steps":  # which made do with `nothing` for another step
            needed = {name for name in needed if name.startswith("tables.")}
        if not (is_inherited_extra and needed):
            return item
        self._note(_describe(item, key), item, _needs(min(needed)))
        if key == "steps" and (name := step_name(item)):
            return mapping({"let": scalar(name, item.place), "be": scalar("nothing", item.place)}, item.place)
        return None

    def _remove_marks(self, node: Node) -> None:
        """Takes out `extra` and `goes_with`, but leaves them to be refused in a file of format 2."""
        if not isinstance(node, MapNode):
            return
        if _is_extra(node) and node.place.folder != self._folders[-1]:
            self.optional_places.add(node.place)
        for key in node.keys() & {"extra", "goes_with"}:
            folder = node[key].place.folder
            if folder in self._old_folders or folder.parent == shipped.GAMES:
                del node[key]

    def _with_tags_rewritten(self, node: Node) -> Node:
        if isinstance(node, Scalar):
            return self._rewritten(node, "", False, set())
        if isinstance(node, ListNode):
            node[:] = map(self._with_tags_rewritten, node)
        else:
            node.update({key: self._with_tags_rewritten(child) for key, child in node.items()})
        return node

    def _rewritten(self, text: Scalar, key: str, is_formula: bool, gone: set[str]) -> Scalar:
        """Returns a formula or a text with `nothing` for each name that a later hack has taken, which joins `gone`."""
        if not self._gone_names:
            return text

        def replace_name(match: re.Match[str]) -> str:
            name = match["name"]
            if name not in self._gone_names or not self._is_older(text.place, self._gone_names[name]):
                return match[0]
            if re.search(rf"\bfor\s+{re.escape(name)}\s+in\b", text) or (key == "for_each" and not match.start()):
                return match[0]  # a loop's own name for its items
            gone.add(name)
            return "nothing"

        def rewrite(source: str) -> str:
            if is_formula:
                return _TEXT_OR_NAME.sub(replace_name, source)
            return _TAG.sub(lambda tag: _TEXT_OR_NAME.sub(replace_name, tag[0]), source)

        if (source := rewrite(text)) == text:
            return text
        rewritten = with_text(text, source)
        rewritten.unfolded = rewrite(text.unfolded)
        return rewritten

    def _take_out(self, item: Node, items: list[Node], key: str, folder: Path, reason: str) -> None:
        items[:] = [other for other in items if other is not item]
        self._note(_describe(item, key), item, reason)
        if key == "steps":
            self._gone_names[step_name(item)] = folder

    def _note(self, what: str, node: Node, reason: str) -> None:
        note = left_out(what, node.place, reason)
        self.problems.note(note._replace(cure=_TO_CHANGE_IT) if reason == _SAME_ID else note)

    def _is_older(self, place: Place, hack: Path) -> bool:
        return place.folder in self._folders[: self._folders.index(hack)]


def _follow(node: Node | None, path: str) -> Node | None:
    """Returns the node at the end of a path of keys and ids, such as `panels/gear/table`."""
    key = ""
    for name in path.split("/"):
        if isinstance(node, ListNode):
            node = next((item for item in node if item_id(item, key) == name), None)
        else:
            node = node.get(name) if isinstance(node, MapNode) else None
        key = name
    return node


def _is_extra(node: Node | None) -> bool:
    return node is not None and flag_is_set(node, "extra")


def _is_quoted(node: Node) -> bool:
    return isinstance(node, Scalar) and node.quoted


def _takes_the_id(change: Node) -> bool:
    """Tells whether a hack's item is its own, and not a change to the inherited extra of the same id."""
    return not (_is_extra(change) or flag_is_set(change, "remove"))


def _rewrites(change: Node) -> bool:
    return isinstance(change, MapNode) and (
        "text" in change or flag_is_set(change, "remove") or flag_is_set(change, "replace")
    )


def _section_lists(chapters: Node) -> list[list[Node]]:
    return [child_list(chapter, "sections") for chapter in as_items(chapters)]


def _book_parts_by_id(chapters: Node) -> dict[str, Node]:
    lists = [as_items(chapters), *_section_lists(chapters)]
    return {item_id(part, "sections"): part for parts in lists for part in parts}


def _describe(item: Node, key: str) -> str:
    kind = {"steps": "step", "sections": "section"}.get(key, "item")
    return f"{kind} {quote(name)}" if (name := item_id(item, key)) else kind


def _needs(name: str) -> str:
    return f"It needs the inherited {quote(name)}, which is removed or replaced."
