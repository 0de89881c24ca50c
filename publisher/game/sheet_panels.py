"""What sheet.yaml needs beyond its model: panels that stand for others, and keys that go together."""

from collections.abc import Iterator

from publisher.errors import Problem, Problems, quote, suggest
from publisher.game import model
from publisher.game.inherit import identity
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, sequence
from publisher.ids import slug

_BOX = "Give left, top, width and height in millimetres, like [20, 35, 60, 8]."


def _under(node: Node, key: str) -> list[Node]:
    """One item alone needs no list round it."""
    found = node.get(key) if isinstance(node, MapNode) else None
    return list(found) if isinstance(found, ListNode) else [found] if found else []


def with_used_panels(sheet: MapNode, problems: Problems) -> MapNode:
    """A layout's `use: id` becomes the sheet's own panel of that id or title, under any keys that stand beside it."""
    own = [one for one in _under(sheet, "panels") if isinstance(one, MapNode)]
    shared: dict[str, MapNode] = {}
    for one in sorted(own, key=lambda one: "id" not in one):
        if name := identity(one, "panels") or ("heading" if "heading" in one else ""):
            shared.setdefault(name, one)

    def spelt_out(panel: Node) -> Iterator[Node]:
        if not (isinstance(panel, MapNode) and isinstance(name := panel.get("use"), Scalar)):
            yield panel
        elif slug(name) in shared:
            yield mapping(shared[slug(name)] | panel, panel.place)
        else:
            message = f"None of the sheet's own panels has the id or the title {quote(name)}."
            problems.append(Problem(name.place, message, suggest(name, shared) or "Give the panel that `id`."))

    for layout in _under(sheet, "layouts"):
        if isinstance(layout, MapNode) and (panels := _under(layout, "panels")):
            layout["panels"] = sequence([one for panel in panels for one in spelt_out(panel)], layout.place)
    return sheet


def mismatched_keys(sheet: model.Sheet, typed: MapNode) -> Iterator[Problem]:
    if typed.keys().isdisjoint(("panels", "pages")):
        cure = "Add them, or `pages` of your own. They serve a plain blank, and whoever has no layout."
        yield Problem(sheet.place, f"{quote('panels')} is missing here.", cure)
    layouts: tuple[model.Sheet | model.Layout, ...] = (sheet, *sheet.layouts)
    for layout in sheet.layouts:
        if not (layout.panels or layout.pages):
            yield Problem(layout.place, "This layout has nothing on it.", "Add `panels` or `pages`.")
        if layout.when is None:
            cure = "Add a line like `when: \"'x' in class\"`."
            yield Problem(layout.place, "This does not say whose layout it is.", cure)
    for page in (page for layout in layouts for page in layout.pages):
        if page.foot and not _is_a_box(page.foot):
            yield Problem(page.place, "`foot` is not a box.", _BOX)
        for value in page.values:
            yield from (Problem(value.place, *words) for words in _mismatches(value))


def _is_a_box(numbers: tuple[float, ...]) -> bool:
    return len(numbers) == 4 and min(numbers[2:]) >= 1


def _mismatches(value: model.PageValue) -> Iterator[tuple[str, str]]:
    if bool(value.at) == bool(value.field):
        yield "A value needs one place.", "Give it either `at` or `field`."
    elif value.at and not _is_a_box(value.at):
        yield "`at` is not a box.", _BOX
    elif value.at:
        if not value.label:
            yield "This does not say what it is called.", "Add a `label`, for screen readers and form fields."
        if min((value.at[2] + value.gap) / value.across, (value.at[3] + value.gap) / value.down) - value.gap < 1:
            yield "The places of this grid are under 1 mm.", "`at` is the whole grid, with its gaps."
    if sum(one is not None for one in (value.text, value.ticked, value.picture)) > 1:
        yield "A value is one of `text`, `ticked` and `picture`.", "Make a value for each."
