"""Brings back a fillable PDF that players have typed in. It is a stranger's file: it names a game, never a folder."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import structs

from publisher.api.games import GameName, load_game
from publisher.compose.sheet.form_import import Change, Reading
from publisher.engine.character import Character
from publisher.engine.custom_items import read_item
from publisher.engine.party import Party, PartySource
from publisher.engine.plan import Plan
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.formula.item_finder import name_of
from publisher.game.folder import is_game, shipped_games
from publisher.game.game import Game
from publisher.game.yaml.editor import dump
from publisher.game.yaml.nodes import MapNode, Scalar, mapping, scalar
from publisher.game.yaml.reader import YamlReader
from publisher.media.pdf_page.filled_form import Filled, read_filled
from publisher.party.change_report import changed_bonds
from publisher.party.edit import moved, rename_in_bonds, with_entries
from publisher.party.entries import Choice, single_choices, with_choice
from publisher.party.load import make_party, parse_party
from publisher.party.merge import FRESH, ListMerge, as_told, perhaps_meant
from publisher.party.read_entry import read_request
from publisher.party.save import write_party


def brought_back(
    file: Path, game: Game | GameName, level: int | None, options: tuple[str, ...], into: Party | None
) -> Party:
    filled, sources = _read(file)
    loaded = _game_of(sources, into.game if into else game)
    if level is not None:
        loaded.check_level(level)
    return _merged(into or _party_of(Plan(loaded), sources, options), filled, sources, level)


def _read(file: Path) -> tuple[Filled, list[PartySource]]:
    file = file.absolute()
    place = Place(file, 1, file.parent)
    try:
        filled = read_filled(file)
    except Fault as fault:
        raise UserError(Problem(None, fault.message, fault.cure)) from None
    if not filled.sheets:
        cure = "Only sheets that were printed `fillable=True` with characters on them come back, saved and not printed."
        raise UserError(Problem(None, f"{quote(file.name)} carries no characters.", cure))
    reader = YamlReader(Problems())  # one allowance for them all
    return filled, [parse_party(sheet.choices, place, reader) for sheet in filled.sheets]


def _game_of(sources: list[PartySource], game: Game | GameName) -> Game:
    """The one that is asked for, or else this folder's or a shipped one, if that has the PDF's id."""
    wanted, name = {str(one.head.game) for one in sources}, quote(sources[0].head.place.file.name)
    if game is None and len(wanted) == 1:
        (id_,) = wanted
        if is_game(Path.cwd()) and (own := load_game(Path.cwd())).id == id_:
            return own
        if id_ not in shipped_games():
            cure = "Say where it is with `game=…`, or merge the sheet into its party file."
            raise UserError(Problem(None, f"{name} is for the game {quote(id_)}, which is not a shipped one.", cure))
        game = shipped_games()[id_]
    loaded = game if isinstance(game, Game) else load_game(game)
    if other := wanted - {loaded.id}:
        message = f"{name} is for the game {quote(min(other))}, not {quote(loaded.id)}."
        raise UserError(Problem(None, message, "Name its own game or party file."))
    return loaded


def _party_of(plan: Plan, sources: list[PartySource], options: tuple[str, ...]) -> Party:
    """The PDF's characters as they were printed, as if it were their party file."""
    head = sources[0].head
    root = {"format": 2, "seed": head.seed, "options": list(head.options)} | ({"raw": True} if head.raw else {})
    root |= {"event": head.event} if head.event else {}
    people = "\n".join(dump([_portable(source, head.seed)]) for source in sources)
    source = parse_party(f"{dump(root)}characters:\n\n{people}".encode(), head.place)
    return make_party(plan, source, None, options)


def _portable(source: PartySource, seed: str) -> MapNode:
    """For a file with that seed."""
    entry = source.entries[0]
    own = {} if source.head.seed == seed else {Scalar("seed"): scalar(source.head.seed, entry.place)}
    return mapping(entry | own | entry, entry.place)


def _merged(party: Party, filled: Filled, sources: list[PartySource], level: int | None) -> Party:
    """Just the PDF's characters, of a party that has what was typed. Where the GM has changed it too, theirs stands."""
    assert party.source is not None
    file = sources[0].head.place.file.name
    readings = [Reading(make_party(party.plan, one), one.entries[0]) for one in sources]
    party, positions = _with_everyone(party, readings, sources)
    assert party.source is not None
    entries, news = list(party.source.entries), []
    present = {one.position: one for one in party.characters}
    left = [Problem(None, f"{file}, page {page}: {_in_full(text)} was not taken over.") for page, text in filled.strays]
    for reading, sheet, position in zip(readings, filled.sheets, positions, strict=True):
        doubts: list[tuple[str, str]] = []
        taken = list(_take(party, entries, present.get(position), reading, reading.changes(sheet.typed), doubts))
        name = reading.character.name or f"No. {reading.character.number}"
        news += [f"Taken over for {name}: {'; '.join(taken)}"] if taken else []
        left += [Problem(None, f"{file}: for {name}, {what}", cure) for what, cure in doubts]
        left += [Problem(None, f"{file}: not taken over for {name}: {what}", why) for what, why in _listed(reading)]
    before, news = party, [*news, FRESH] if news else [f"Nothing new was taken from {file}."]
    party = with_entries(structs.replace(party, level=level), entries, news)
    party = structs.replace(party, news=(*party.news, *changed_bonds(before, party, positions)))
    if not (own := tuple(one for one in party.characters if one.position in positions)):
        raise UserError(Problem(None, f"Everyone in {quote(file)} is out of play."), warnings=left)
    only = own[0].number if len(own) < len(party.characters) else None
    return structs.replace(party, characters=own, only=only, warnings=(*party.warnings, *left))


def _in_full(text: str) -> str:
    """Never shortened, since it may be the only place where the GM sees it."""
    return f"“{text}”"


def _with_everyone(party: Party, readings: list[Reading], sources: list[PartySource]) -> tuple[Party, list[int]]:
    """Finds each by their dice, or adds them. All is written down first, so that no edit rolls anything afresh."""
    assert party.source is not None
    head, entries, news = party.source.head, list(party.source.entries), []
    orders = [read_request(party.plan, head, entry) for entry in entries]
    orders = [
        next((one.request for one in party.characters if one.position == at), old) for at, old in enumerate(orders)
    ]
    known = {order.dice: at for at, order in enumerate(orders)}
    numbers, positions = {order.number for order in orders}, []
    seats = {(order.party, order.seat) for order in orders}
    for reading, source in zip(readings, sources, strict=True):
        order = reading.character.request
        if order.dice not in known:
            entry, name = _portable(source, head.seed), reading.character.name or f"No. {order.number}"
            number = max(*numbers, *(one.character.number for one in readings)) + 1 if order.number in numbers else 0
            if number and order.seed == head.seed:
                message = f"{name} is not in {quote(head.place.file.name)}: another has their number."
                raise UserError(Problem(None, message, "They may have been rerolled. Save the sheet to a new file."))
            known[order.dice] = len(entries)
            entries.append(moved(entry, order, number or order.number, (order.party, order.seat) not in seats))
            numbers.add(number or order.number)
            seats.add((order.party, order.seat))
            news.append(f"{name} joins{f' as no. {number}' if number else ''}.")
        positions.append(known[order.dice])
    party = with_entries(party, entries, news)
    assert party.source is not None
    own = structs.replace(party, characters=tuple(one for one in party.characters if one.position in positions))
    written = parse_party(write_party(own, party.source.head.place.folder), head.place)
    source = structs.replace(written, on_disk=party.source.data)
    return with_entries(structs.replace(party, source=source), source.entries), positions


def _take(
    party: Party,
    entries: list[MapNode],
    character: Character | None,
    reading: Reading,
    changes: list[Change],
    doubts: list[tuple[str, str]],
) -> Iterator[str]:
    """Puts the changes into the character's entry, and names them."""
    if character is None:
        reading.left += [(change.typed, "They are out of play.") for change in changes]
        return
    plan, at, now = party.plan, character.position, single_choices(party.plan, character)
    for choice in dict.fromkeys(one.choice for one in changes if one.is_item):
        added = [one for one in changes if one.is_item and one.choice == choice]
        merge = ListMerge(plan, choice, reading.entry, entries[at], [one.value for one in added])
        entries[at] = merge.entry
        tables = reading.tables_of(choice)
        for item in merge.taken:
            yield f"{choice} + {as_told(item, tables)}"
            if row := perhaps_meant(item, tables):
                what = f"{quote(read_item(item))} is a thing of their own, without the rules of {quote(name_of(row))}."
                doubts.append((what, f"If it is one, add `like: {row['id']}` to it in the party file."))
        doubts += [(one, f"If they are the same, delete one. {FRESH}") for one in merge.doubts]
        reading.left += [(one, why) for index, why in merge.refused for one in (added[index].typed, *added[index].rest)]
    for choice, value, typed, *_ in (one for one in changes if not one.is_item):
        if str(now.get(choice)) == value:
            continue
        elif now.get(choice) != reading.values[choice]:
            reading.left.append((typed, f"Since it was printed, this has become {quote(now.get(choice, ''))}. {FRESH}"))
        else:
            entries[at], now[choice] = with_choice(plan, entries[at], choice, value), str(value)
            if choice == Choice("name"):
                rename_in_bonds(party, entries, character, str(value))
            yield f"{choice} {value}"


def _listed(reading: Reading) -> Iterator[tuple[str, str]]:
    left, called = reading.left, reading.labels.of
    ticks = Counter((called(typed), typed.text) for typed, _ in left if typed.is_tick)
    for (label, state), count in ticks.items():
        yield f"{label}, {count} {'ticked' if state == 'yes' else 'unticked'}.", "Ticks are never merged."
    for typed, why in left:
        if not typed.text:
            yield f"{called(typed)} {quote(typed.printed)} was erased.", "A merge removes nothing. Edit the party file."
        elif not typed.is_tick:
            was = f", printed as {quote(typed.printed)}" if typed.printed else ""
            yield f"{called(typed)} {_in_full(typed.text)}{was}.", why or "Change the party file, if it should last."
