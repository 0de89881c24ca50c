"""Lays out each of the preview's views (book, pregens, party, cards and rolls), and lists its downloads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

import publisher
from publisher import Document, Game, Party, UsageError
from publisher.api.rolls import print_rolls
from publisher.build.book import print_book
from publisher.build.context import BuildContext
from publisher.build.decks import DeckRequest, find_decks, print_decks
from publisher.build.sheet_options import SheetOptions
from publisher.build.sheets import print_sheets
from publisher.engine.rng import new_seed
from publisher.output import file_names
from publisher.preview.build_context import PreviewContext
from publisher.preview.controls import BookControls, CardControls, PregenControls, RollControls
from publisher.preview.pregens import roll_pregens
from publisher.preview.snapshots import CharacterPages, Download, Snapshot


class View(NamedTuple):
    """One tab of the preview's web page."""

    controls_type: type[BookControls]
    lay_out: Callable[[PreviewContext, Any, Path | None], Snapshot]  # takes those controls, and the open party file


def rollable_names(game: Game) -> list[str]:
    """Returns the names of the game's generators, and of its tables, lists and like sections that have a die."""
    tables = game.tables.find_all()
    return list(dict.fromkeys([*game.generators, *(name for name, table in tables.items() if table.die)]))


def _lay_out_book(preview: PreviewContext, controls: BookControls, party_file: Path | None) -> Snapshot:
    def build(context: BuildContext) -> Document:
        return print_book(context, controls.options, controls.paper)

    document = build(preview)
    preview.cache.age()
    downloads = {} if preview.overruns else {"book": Download(file_names.book_name(preview.game), build)}
    return Snapshot(
        controls=controls, context=preview, document=document, downloads=downloads, warnings=document.blemishes
    )


def _lay_out_pregens(preview: PreviewContext, controls: PregenControls, party_file: Path | None) -> Snapshot:
    party, controls = roll_pregens(preview.game, controls)
    snapshot = _lay_out_sheets(preview, controls, party)
    snapshot.downloads["party"] = Download(file_names.party_file_name(party), lambda _: publisher.party_file(party))
    return snapshot


def _lay_out_party(preview: PreviewContext, controls: BookControls, party_file: Path | None) -> Snapshot:
    if party_file is None:
        raise UsageError("No party file is open.", "Name one when you start: publish preview party.yaml")
    return _lay_out_sheets(preview, controls, publisher.open_party(party_file, preview.game, options=controls.options))


def _lay_out_sheets(preview: PreviewContext, controls: BookControls, party: Party) -> Snapshot:
    def download(packet: bool) -> Download:
        layout = SheetOptions(controls.paper, packet=packet, event=party.event)
        name = f"{file_names.sheets_stem(party, layout.words_in_file_name)}.pdf"
        return Download(name, lambda context: print_sheets(context, party, layout))

    downloads = {"sheets": download(packet=False), "packet": download(packet=True)}
    document = downloads["sheets"].build(preview)
    return Snapshot(
        controls=controls,
        context=preview,
        document=document,
        downloads=downloads,
        warnings=party.warnings,
        characters=[
            CharacterPages(number=character.number, name=character.name, pages=pages)
            for character, pages in zip(party.characters, document.sheet_pages, strict=True)
        ],
        is_rolled=not party.source,
        fixed_options=party.game.find_options(party.source.head.options) if party.source else (),
    )


def _lay_out_cards(preview: PreviewContext, controls: CardControls, party_file: Path | None) -> Snapshot:
    controls = structs.replace(controls, seed=controls.seed or new_seed())
    deck_names = find_decks(preview.game, controls.deck or None)

    def build(context: BuildContext) -> Document:
        return print_decks(context, deck_names, DeckRequest(controls.options, controls.seed), controls.paper, "long")

    document = build(preview)
    return Snapshot(
        controls=controls,
        context=preview,
        document=document,
        downloads={"cards": Download(file_names.cards_name(preview.game, controls.deck and deck_names[0]), build)},
        count=document.cards,
        is_rolled=document.seed is not None,
    )


def _lay_out_rolls(preview: PreviewContext, controls: RollControls, party_file: Path | None) -> Snapshot:
    game = preview.game
    what = controls.what or next(iter(rollable_names(game)), "")
    options = controls.options if what in game.generators else ()
    rolls = publisher.roll_on(what, game, count=controls.count, seed=controls.seed, options=options)
    build = partial(print_rolls, rolls=rolls, paper=controls.paper)
    return Snapshot(
        controls=structs.replace(controls, what=what, seed=rolls.seed),
        context=preview,
        document=build(preview),
        downloads={"rolls": Download(file_names.rolls_name(rolls.title, rolls.seed, "pdf"), build)},
        warnings=rolls.warnings,
        count=len(rolls.results),
        is_rolled=True,
    )


VIEWS = {
    "book": View(BookControls, _lay_out_book),
    "pregens": View(PregenControls, _lay_out_pregens),
    "party": View(BookControls, _lay_out_party),
    "cards": View(CardControls, _lay_out_cards),
    "rolls": View(RollControls, _lay_out_rolls),
}
