"""Lays a game's theme over those that it extends."""

from publisher import limits, shipped
from publisher.errors import Problem, quote, suggest
from publisher.game.folder import yaml_files
from publisher.game.game_files import GameFiles
from publisher.game.yaml.nodes import MapNode, Node, Scalar, mapping, scalar
from publisher.media.file_types import YAML_SUFFIXES
from publisher.media.safe_paths import path_on_disk


def shipped_themes() -> list[str]:
    return [file.stem for file in yaml_files(shipped.TEMPLATES / "themes")]


def theme_of(sources: GameFiles, with_changes: bool = True) -> MapNode:
    """The game's own keys, over its named theme, over its ornament, over the plain theme."""
    own = sources.manifest.get("theme") if with_changes else None
    layers = [own if isinstance(own, MapNode) else mapping({}, sources.manifest.place)]
    plain = scalar("plain", sources.manifest.place)
    name: Node | None = layers[0].get("extends", plain)
    while name and len(layers) <= limits.EXTENDS:
        if (layer := _named(sources, name)) is None:
            break
        layers.append(layer)
        name = layer.get("extends", None if layer.place.folder == shipped.TEMPLATES else plain)
    if name:
        layers += filter(None, [sources.template("themes/plain.yaml")])
    merged = layers.pop()
    ornament = next((str(layer["ornament"]).lower() for layer in layers if "ornament" in layer), "")
    if ornament in [file.stem for file in yaml_files(shipped.TEMPLATES / "ornaments")]:
        layers += filter(None, [sources.template(f"ornaments/{ornament}.yaml")])
    for layer in reversed(layers):
        fonts, older = layer.get("fonts"), merged.get("fonts")
        if isinstance(fonts, MapNode) and isinstance(older, MapNode):
            _replace_families(fonts, older)
        merged = sources.merged(merged, layer)
    return merged


def _named(sources: GameFiles, name: Node) -> MapNode | None:
    """A shipped one, or a file in the folder that names it."""
    place, themes = name.place, shipped_themes()
    if str(name).lower() in themes:
        return sources.template(f"themes/{str(name).lower()}.yaml")
    if isinstance(name, str) and name.lower().endswith(YAML_SUFFIXES):
        file = path_on_disk(place.folder, name)
        if any(file == read.file for read in sources.files):
            sources.problems.append(Problem(place, f"The theme {quote(name)} extends itsources.", "Extend `plain`."))
            return None
        return sources.read(file, place.folder, "theme")
    cure = f"{suggest(name, themes)} Or name a .yaml file of your own."
    sources.problems.append(Problem(place, f"There is no theme {quote(name)}.", cure))
    return None


def _replace_families(fonts: MapNode, older: MapNode) -> None:
    """One file name stands for a whole family, and a new typeface does not borrow the old one's bold."""
    for role, family in fonts.items():
        if isinstance(family, Scalar) and role != "fallback":
            fonts[role] = family = mapping({scalar("regular", family.place): family}, family.place)
        if isinstance(family, MapNode) and "regular" in family:
            older.pop(role, None)
    if "body" in fonts and "body" not in older:
        older.pop("narrow", None)
