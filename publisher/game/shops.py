"""Finds and reads a print shop's file: the game's own, a shipped one, or any that is named by its path."""

from pathlib import Path

from publisher import shipped
from publisher.errors import Problem, Problems, UsageError, UserError, quote, suggest
from publisher.game import model
from publisher.game.game import Game
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.reader import YamlReader
from publisher.media.file_types import YAML_SUFFIXES, is_yaml
from publisher.media.safe_paths import is_inside
from publisher.work_budget import WorkBudget


def read_shop(name: str, game: Game) -> model.Shop:
    """Returns the shop that `--press` names. A game's own file overrules a shipped one of the same name."""
    files_by_name = {
        file.stem.lower(): (file, folder)
        for folder in (shipped.TEMPLATES, *game.folders)
        for file in sorted((folder / "presses").glob("*"))
        if is_yaml(file) and is_inside(file, folder)
    }
    if name.lower().endswith(YAML_SUFFIXES):
        file, folder = Path(name).resolve(), Path(name).resolve().parent
    elif name.lower() in files_by_name:
        file, folder = files_by_name[name.lower()]
    else:
        raise UsageError(f"There is no press {quote(name)}.", f"{suggest(name, files_by_name)} Or name a .yaml file.")
    problems = Problems()
    node = YamlReader(problems).read(file, folder)
    shop = None if node is None else ModelBuilder(problems, WorkBudget()).build(model.Shop, node)
    if shop and not shop.bindings and not problems:
        problems.append(Problem(shop.place, "There is nothing in `bindings`.", "Add: - {name: Saddle stitch}"))
    if problems or shop is None:
        raise UserError(*problems)
    return shop
