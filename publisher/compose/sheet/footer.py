"""Writes the line at the foot of a sheet or a roster that says how to print the same characters again."""

from collections.abc import Iterator

from publisher import sanitize
from publisher.engine.character import Character
from publisher.engine.party import Party

_LEFT_TO_RIGHT = "\u202a{}\u202c"  # as a command is typed, whatever the language


def origin_line(party: Party, character: Character | None = None) -> str:
    """Returns the game, seed or file, number, level and options of one character, or else of the whole party."""
    game, seed = party.game, character.request.seed if character else party.seed
    facts = [
        game.title,
        sanitize.mask_control_characters(party.file.name) if party.file else f"{game.word('seed')} {seed}",
    ]
    of_count = f" {game.word('of')} {party.count}" if party.count else ""
    if party.count and not character:
        first, last = party.characters[0].number, party.characters[-1].number
        facts.append(f"{game.word('number')} {first}{f'-{last}' if last > first else of_count}")
    if character:
        facts.append(f"{game.word('number')} {character.number}{of_count}")
        if len(game.levels) > 1:
            facts.append(f"{game.level_word} {character.level}")
    elif len(game.levels) > 1 and not party.file:
        levels = sorted({member.level for member in party.characters})
        facts.append(f"{game.level_word} {'-'.join(map(str, dict.fromkeys([levels[0], levels[-1]])))}")
    if party.options:
        facts.append(f"{game.word('options')} {', '.join(party.options)}")
    return " · ".join([*facts, *_roll_settings(party)])


def _roll_settings(party: Party) -> Iterator[str]:
    """Yields each setting that the party was rolled with. Ids and values stay as typed, so they can be typed again."""
    word = party.game.word
    as_typed = _LEFT_TO_RIGHT.format if party.game.conventions.is_right_to_left else str
    if party.raw:
        yield word("raw")
    if party.size:
        yield f"{word('party_of')} {party.size}"
    if party.classes:
        yield f"{word('class')}: {as_typed(' / '.join(party.classes))}"
    if party.blank:
        yield f"{word('left_blank')}: {as_typed(', '.join(party.blank))}"
    for key, value in party.settings:
        yield f"{word('class')}: {as_typed(value)}" if key == "class" else as_typed(f"{key}: {value}")
