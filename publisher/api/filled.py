"""Opens a fillable PDF that players have typed in as a party. The PDF is untrusted: it names a game, never a folder."""

import hashlib
from pathlib import Path

from publisher.api.arguments import GameName
from publisher.api.games import load_game
from publisher.compose.sheet.composer import SheetComposer
from publisher.engine.party import Party, PartySource
from publisher.engine.plan import Plan
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.game.folder import is_game, shipped_games
from publisher.game.game import Game
from publisher.game.yaml.reader import YamlReader
from publisher.media.pdf_page.filled_form import FilledForm, FilledSheet, read_filled_form
from publisher.party.form_import import read_edits
from publisher.party.load import make_party, parse_party
from publisher.party.merge_form import ReturnedSheet, merge_form, party_as_printed
from publisher.party.printed_character import PrintedCharacter


def open_filled_pdf(
    file: Path, game: Game | GameName, level: int | None, options: tuple[str, ...], into: Party | None
) -> Party:
    """Returns the PDF's characters with what was typed, as members of the party `into` if one is given."""
    file = file.absolute()
    form = _read_form(file)
    yaml_reader = YamlReader(Problems())  # shared, so that its limits hold for all the sheets together
    sources = [parse_party(sheet.party_file, Place(file, 1, file.parent), yaml_reader) for sheet in form.sheets]
    game = _game_for(sources, into.game if into else game)
    if level is not None:
        game.check_level(level)
    party = into or party_as_printed(Plan(game), sources, options)
    sheets = [_returned_sheet(party.plan, source, sheet) for source, sheet in zip(sources, form.sheets, strict=True)]
    strays = [Problem(None, f"{file.name}, page {page}: “{text}” was not taken over.") for page, text in form.strays]
    return merge_form(party, sheets, level, strays)


def _read_form(file: Path) -> FilledForm:
    try:
        form = read_filled_form(file)
    except Fault as fault:
        raise UserError(Problem(None, fault.message, fault.cure)) from None
    if not form.sheets:
        cure = "Only sheets that were printed `fillable=True` with characters on them come back, saved and not printed."
        raise UserError(Problem(None, f"{quote(file.name)} carries no characters.", cure))
    return form


def _game_for(sources: list[PartySource], game: Game | GameName) -> Game:
    """Returns the game that is asked for, or else this folder's or a shipped one if that has the PDF's id."""
    ids, name = {str(source.head.game) for source in sources}, quote(sources[0].head.place.file.name)
    if game is None and len(ids) == 1:
        (game_id,) = ids
        if is_game(Path.cwd()) and (local_game := load_game(Path.cwd())).id == game_id:
            return local_game
        if game_id not in shipped_games():
            message = f"{name} is for the game {quote(game_id)}, which is not a shipped one."
            raise UserError(
                Problem(None, message, "Say where it is with `game=…`, or merge the sheet into its party file.")
            )
        game = shipped_games()[game_id]
    loaded = game if isinstance(game, Game) else load_game(game)
    if other_ids := ids - {loaded.id}:
        message = f"{name} is for the game {quote(min(other_ids))}, not {quote(loaded.id)}."
        raise UserError(Problem(None, message, "Name its own game or party file."))
    return loaded


def _returned_sheet(plan: Plan, source: PartySource, sheet: FilledSheet) -> ReturnedSheet:
    """Composes the sheet again from the character that it carries, to learn what each changed field shows."""
    party, composer = make_party(plan, source), SheetComposer(plan.game, is_fillable=True)
    printed = PrintedCharacter(
        party=party,
        character=party.characters[0],
        entry=source.entries[0],
        printing=hashlib.blake2b(sheet.party_file, digest_size=4).hexdigest(),
        compose_sheet=composer.filled,
        sheet_fields=composer.fields,
    )
    return ReturnedSheet(printed, read_edits(printed, sheet, composer.fields(party, printed.character)))
