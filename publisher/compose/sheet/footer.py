"""What the foot of a sheet or a roster says of where its characters came from."""

from collections.abc import Iterator

from publisher import sanitize
from publisher.engine.character import Character
from publisher.engine.party import Party

_LEFT_TO_RIGHT = "\u202a{}\u202c"  # as a command is typed, whatever the language


def origin(party: Party, character: Character | None = None) -> str:
    """Enough to print the same again."""
    game, seed = party.game, character.request.seed if character else party.seed
    facts = [game.title, sanitize.harmless(party.file.name) if party.file else f"{game.word('seed')} {seed}"]
    of_all = f" {game.word('of')} {party.count}" if party.count else ""
    if party.count and not character:
        first, last = party.characters[0].number, party.characters[-1].number
        facts.append(f"{game.word('number')} {first}{f'-{last}' if last > first else of_all}")
    if character:
        facts.append(f"{game.word('number')} {character.number}{of_all}")
        if len(game.levels) > 1:
            facts.append(f"{game.level_word} {character.level}")
    elif len(game.levels) > 1 and not party.file:
        levels = sorted({one.level for one in party.characters})
        facts.append(f"{game.level_word} {'-'.join(map(str, dict.fromkeys([levels[0], levels[-1]])))}")
    if party.options:
        facts.append(f"{game.word('options')} {', '.join(party.options)}")
    return " · ".join([*facts, *_asked_for(party)])


def _asked_for(party: Party) -> Iterator[str]:
    """What `pregens` was told, in words. Ids and values stay as they were typed, so that they can be typed again."""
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
