"""Builds sheet.yaml: fills in the panels that layouts `use`, and checks the keys that must go together."""

from collections.abc import Iterator

from publisher.errors import Problem, Problems, quote, suggest
from publisher.game import model
from publisher.game.game_files import GameFiles
from publisher.game.inherit import item_id
from publisher.game.packet import with_words
from publisher.game.table_shorthand import TableShorthand
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, Node, Scalar, as_items, mapping, scalar, sequence
from publisher.ids import slug

_HOW_TO_GIVE_A_BOX = "Give left, top, width and height in millimetres, like [20, 35, 60, 8]."


def read_sheet(
    files: GameFiles, builder: ModelBuilder, shorthand: TableShorthand, packet: model.Packet | None
) -> model.Sheet | None:
    """Returns the game's sheet. A game with no sheet.yaml gets the template, in the packet's words."""
    problems = builder.problems
    words = {key: scalar(text.text, files.manifest.place) for key, text in packet.words.items()} if packet else {}
    node = files.document("sheet", expand=shorthand.expand) or with_words(files.default("sheet"), words)
    _fill_in_used_panels(node, problems)
    earlier_problems = len(problems)
    sheet = builder.build(model.Sheet, node)
    if sheet and len(problems) == earlier_problems:
        problems += _mismatched_keys(sheet, node)
    return sheet


def _fill_in_used_panels(sheet: MapNode, problems: Problems) -> None:
    """Replaces each `use: id` in a layout by the sheet's own panel of that id or title, under the keys beside it."""
    sheet_panels = [panel for panel in as_items(sheet.get("panels")) if isinstance(panel, MapNode)]
    panels_by_name: dict[str, MapNode] = {}
    for panel in sorted(sheet_panels, key=lambda panel: "id" not in panel):
        if name := item_id(panel, "panels") or ("heading" if "heading" in panel else ""):
            panels_by_name.setdefault(name, panel)

    def filled_in(panels: list[Node]) -> Iterator[Node]:
        for panel in panels:
            if not (isinstance(panel, MapNode) and isinstance(name := panel.get("use"), Scalar)):
                yield panel
            elif slug(name) in panels_by_name:
                yield mapping(panels_by_name[slug(name)] | panel, panel.place)
            else:
                message = f"None of the sheet's own panels has the id or the title {quote(name)}."
                cure = suggest(name, panels_by_name) or "Give the panel that `id`."
                problems.append(Problem(name.place, message, cure))

    for layout in as_items(sheet.get("layouts")):
        if isinstance(layout, MapNode) and (panels := as_items(layout.get("panels"))):
            layout["panels"] = sequence(filled_in(panels), layout.place)


def _mismatched_keys(sheet: model.Sheet, node: MapNode) -> Iterator[Problem]:
    if node.keys().isdisjoint(("panels", "pages")):
        cure = "Add them, or `pages` of your own. They serve a plain blank, and whoever has no layout."
        yield Problem(sheet.place, f"{quote('panels')} is missing here.", cure)
    for layout in sheet.layouts:
        if not (layout.panels or layout.pages):
            yield Problem(layout.place, "This layout has nothing on it.", "Add `panels` or `pages`.")
        if layout.when is None:
            cure = "Add a line like `when: \"'x' in class\"`."
            yield Problem(layout.place, "This does not say whose layout it is.", cure)
    for page in (*sheet.pages, *(page for layout in sheet.layouts for page in layout.pages)):
        if page.foot and not _is_a_box(page.foot):
            yield Problem(page.place, "`foot` is not a box.", _HOW_TO_GIVE_A_BOX)
        for value in page.values:
            yield from _mismatched_value_keys(value)


def _mismatched_value_keys(value: model.PageValue) -> Iterator[Problem]:
    place = value.place
    if bool(value.at) == bool(value.field):
        yield Problem(place, "A value needs one place.", "Give it either `at` or `field`.")
    elif value.at and not _is_a_box(value.at):
        yield Problem(place, "`at` is not a box.", _HOW_TO_GIVE_A_BOX)
    elif value.at:
        if not value.label:
            cure = "Add a `label`, for screen readers and form fields."
            yield Problem(place, "This does not say what it is called.", cure)
        _, _, width, height = value.at
        if min((width + value.gap) / value.across, (height + value.gap) / value.down) - value.gap < 1:
            yield Problem(place, "The places of this grid are under 1 mm.", "`at` is the whole grid, with its gaps.")
    if sum(content is not None for content in (value.text, value.ticked, value.picture)) > 1:
        yield Problem(place, "A value is one of `text`, `ticked` and `picture`.", "Make a value for each.")


def _is_a_box(numbers: tuple[float, ...]) -> bool:
    return len(numbers) == 4 and min(numbers[2:]) >= 1
