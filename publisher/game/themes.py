"""Builds a game's theme by merging its own keys over the themes that it extends."""

import re

from publisher import limits, shipped
from publisher.errors import Problem, quote, suggest
from publisher.game import model
from publisher.game.folder import yaml_files
from publisher.game.game_files import GameFiles
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, Node, Scalar, as_node, child_mapping, mapping, scalar, with_keys
from publisher.markdown.attributes import has_another_meaning
from publisher.media.file_types import YAML_SUFFIXES
from publisher.media.safe_paths import path_on_disk

_BOX_NAME = r"[^\W\d_][\w-]{0,39}"


def shipped_themes() -> list[str]:
    return [file.stem for file in yaml_files(shipped.TEMPLATES / "themes")]


def read_theme(files: GameFiles, builder: ModelBuilder) -> model.Theme | None:
    """Returns the game's theme. The plain one stands in for a theme that is broken."""
    no_keys = mapping({}, files.manifest.place)
    keys = files.manifest.get("theme")
    theme = builder.build(model.Theme, _merged_theme(files, keys if isinstance(keys, MapNode) else no_keys))
    return theme or builder.build(model.Theme, _merged_theme(files, no_keys))


def _merged_theme(files: GameFiles, keys: MapNode) -> MapNode:
    """Returns the game's own keys, over the themes that they extend, their ornament, their cover and `plain`."""
    layers = [keys]  # from the top down
    plain = scalar("plain", files.manifest.place)
    name: Node | None = keys.get("extends", plain)
    while name and len(layers) <= limits.EXTENDS:
        if (layer := _read_named_theme(files, name)) is None:
            break
        layers.append(layer)
        name = layer.get("extends", None if layer.place.folder == shipped.TEMPLATES else plain)
    if name:
        layers += filter(None, [files.template("themes/plain.yaml")])
    merged = layers.pop()
    ornament = next((str(layer["ornament"]).lower() for layer in layers if "ornament" in layer), "")
    if ornament in [file.stem for file in yaml_files(shipped.TEMPLATES / "ornaments")]:
        layers += filter(None, [files.template(f"ornaments/{ornament}.yaml")])
    layers += _cover_design(files, [*layers, merged])
    for layer in reversed(layers):
        fonts, inherited_fonts = layer.get("fonts"), merged.get("fonts")
        if isinstance(fonts, MapNode) and isinstance(inherited_fonts, MapNode):
            _replace_families(fonts, inherited_fonts)
        if "margin" in layer:
            merged.pop("margins", None)
            merged.pop("large_page_margins", None)
        merged = files.merger.merge_mapping(merged, layer)
    if isinstance(boxes := merged.get("boxes"), MapNode):
        merged["boxes"] = _completed_boxes(files, boxes, child_mapping(merged, "styles"))
    return merged


def _cover_design(files: GameFiles, layers: list[MapNode]) -> list[MapNode]:
    """Returns the keys of the cover design that the topmost layer names, or nothing if there is no such design."""
    covers = [child_mapping(layer, "cover") for layer in layers]
    name = next((str(cover["design"]).lower() for cover in covers if "design" in cover), "")
    is_known = name in [file.stem for file in yaml_files(shipped.TEMPLATES / "covers")]
    return list(filter(None, [files.template(f"covers/{name}.yaml")])) if is_known else []


def _completed_boxes(files: GameFiles, boxes: MapNode, styles: dict[str, Node]) -> MapNode:
    """Returns the theme's own boxes, each over the keys of the one that it is like, and with a role as its `like`."""
    known: dict[str, Node] = {
        role: with_keys(mapping(child_mapping(styles, role), boxes.place), {"like": role}) for role in model.BOX_ROLES
    }
    completed = mapping({}, boxes.place)
    for name, keys in boxes.items():
        place = name.place if isinstance(name, Scalar) else keys.place
        if cure := _cure_for_box_name(name):
            files.problems.append(Problem(place, f"A box of your own cannot be called {quote(name)}.", cure))
        elif not isinstance(keys, MapNode):
            completed[name] = keys or known["aside"]  # anything but an empty value is reported with the other mistakes
        else:
            like = keys.pop("like", None) or scalar("aside", place)
            if str(like).lower() == "secret":
                cure = f"Take its look from another box, and write “::: {name} {{.secret}}” where it is secret."
                files.problems.append(Problem(like.place, "A box of your own cannot be like a secret.", cure))
            if (base := known.get(str(like).lower())) is None:
                message = f"There is no box {quote(like)} before this one."
                files.problems.append(Problem(like.place, message, suggest(like, known)))
            known[name] = completed[name] = files.merger.merge_mapping(base or known["aside"], keys)
    return completed


def _cure_for_box_name(name: str) -> str:
    """Returns what to do about a name that a box cannot have, or nothing if it can."""
    if name in model.BOX_ROLES:
        return "To change that box, put its keys under `styles`."
    if name == "plain" or has_another_meaning(name):
        return "That word has another meaning on a box. Choose a different one."
    is_one_word = re.fullmatch(_BOX_NAME, name) and name == name.lower()
    return "" if is_one_word else "Use small letters, digits and hyphens, a letter first, as in `dark-omen`."


def _read_named_theme(files: GameFiles, name: Node) -> MapNode | None:
    """Reads a shipped theme, or a file in the folder that names it."""
    place, themes = name.place, shipped_themes()
    if str(name).lower() in themes:
        return files.template(f"themes/{str(name).lower()}.yaml")
    if isinstance(name, str) and name.lower().endswith(YAML_SUFFIXES):
        file = path_on_disk(place.folder, name)
        if any(file == earlier.file for earlier in files.files):
            files.problems.append(Problem(place, f"The theme {quote(name)} extends itself.", "Extend `plain`."))
            return None
        return files.read(file, place.folder, "theme")
    cure = f"{suggest(name, themes)} Or name a .yaml file of your own."
    files.problems.append(Problem(place, f"There is no theme {quote(name)}.", cure))
    return None


def _replace_families(fonts: MapNode, inherited_fonts: MapNode) -> None:
    """Drops each inherited family that gets a new regular file, so that a typeface never borrows another's bold."""
    for role, family in fonts.items():
        if isinstance(family, Scalar) and role != "fallback":  # one file name stands for a whole family
            fonts[role] = family = as_node({"regular": family}, family.place)
        if isinstance(family, MapNode) and "regular" in family:
            inherited_fonts.pop(role, None)
    if "body" in fonts and "body" not in inherited_fonts:
        inherited_fonts.pop("narrow", None)
    if any(role in fonts and role not in inherited_fonts for role in ("body", "narrow")):
        inherited_fonts.pop("table", None)
