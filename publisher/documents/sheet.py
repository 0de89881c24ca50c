"""A character, or nobody, on the game's sheet."""

import shlex

from publisher.content import model
from publisher.content.game import Game
from publisher.documents.filling import BlankFiller, Filler, word
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.language import markup
from publisher.language.scope import Scope
from publisher.language.work import Allowance
from publisher.pdf import blocks
from publisher.pdf.paper import MM


def filled_sheet(party: Party, character: Character, event: str = "", half: bool = False) -> blocks.Sheet:
    """A `half` sheet drops the spare panels and empty lines, but nothing that is the character's own."""
    game, names = party.game, character.scope()
    loot = f"{markup.bold(word(game, 'loot') + '.')} {'; '.join(names['loot'])}" if names["loot"] else ""
    written = tuple(filter(None, (loot, *names["notes"])))
    panels = _panels(game, Filler(names), "filled", str(character.order.number), written, half)
    return blocks.Sheet(panels, character.name, provenance(party, character), event)


def blank_sheet(game: Game, options: tuple[str, ...], event: str = "", half: bool = False) -> blocks.Sheet:
    scope = Scope(game.names(options), Allowance(), is_blank=True)
    foot = [game.title, *([f"{word(game, 'options')} {', '.join(options)}"] if options else [])]
    panels = _panels(game, BlankFiller(scope), "blank", "", (), half)
    return blocks.Sheet(panels, word(game, "blank_sheet"), " · ".join(foot), event)


def provenance(party: Party, character: Character | None = None) -> str:
    """Enough to print the same again."""
    game = party.game
    seed = character.order.seed if character else party.seed
    facts = [game.id, markup.harmless(party.file.name) if party.file else f"{word(game, 'seed')} {seed}"]
    if character:
        facts += [f"{word(game, 'number')} {character.order.number}", f"{game.level_word} {character.order.level}"]
    if party.options:
        facts.append(f"{word(game, 'options')} {', '.join(party.options)}")
    facts += ["--raw"] if party.raw else []
    return " · ".join([*facts, *(f"--set {shlex.quote(f'{key}={value}')}" for key, value in party.settings)])


def _panels(
    game: Game, fill: Filler, kind: str, number: str, written: tuple[str, ...], half: bool
) -> tuple[blocks.Panel, ...]:
    panels = []
    for panel in game.sheet.panels:
        if panel.only not in (None, kind, half and "half") or (panel.when is not None and not fill.holds(panel.when)):
            continue
        own = written if type(panel) is model.LinesPanel and panel.fill else ()
        if (own or not (half and panel.spare)) and (body := _body(game, panel, fill, number, own, half)):
            panels.append(
                blocks.Panel(
                    body,
                    fill.text(panel.title) or getattr(body, "title", ""),
                    fill.text(panel.hint),
                    panel.width,
                    panel.below,
                    _is_value(game, panel),
                )
            )
            written = () if own else written
    if written:
        panels.append(blocks.Panel(blocks.Lines(0, not half, written), word(game, "notes")))
    return tuple(panels)


def _is_value(game: Game, panel: model.Panel) -> bool:
    """Whether the hint says something about the character, such as their load."""
    return panel.hint is not None and any(
        name not in ("tables", "options", "title", *game.values) for name in panel.hint.names
    )


def _body(
    game: Game, panel: model.Panel, fill: Filler, number: str, written: tuple[str, ...], half: bool
) -> blocks.Masthead | blocks.Cards | blocks.Table | blocks.Entries | blocks.Lines | blocks.Figure | None:
    """None for a panel with nothing in it."""
    text = fill.text
    if type(panel) is model.TextPanel:
        entries = [
            (own.text(one.name), own.text(one.text), own.count(one.boxes)) for one, own in fill.present(panel.entries)
        ]
        shown = tuple([entry for entry in entries if entry[0] or entry[1]])
        if not shown and not number and any(one.for_each and not one.when for one in panel.entries):
            return blocks.Lines(3)  # room on a blank sheet for what a character would have
        return blocks.Entries(shown, panel.columns, panel.small) if shown else None
    if type(panel) is model.TablePanel:
        table = fill.table(panel.table, pad=not half or not number)
        return table if table.rows else None
    if type(panel) is model.CardsPanel:
        return blocks.Cards(cards) if (cards := fill.cards(panel.cards)) else None
    if type(panel) is model.HeadingPanel:
        head = panel.heading
        captions = () if number else tuple(map(text, head.captions)) or (word(game, "name"),)
        under, about = (text(head.under), text(head.text)) if number else ("", "")
        return blocks.Masthead(
            text(head.over), text(head.name), under, about, fill.cards(head.blanks), number, captions
        )
    if type(panel) is model.LinesPanel:
        return blocks.Lines(0 if half and written else panel.lines, panel.fill, written)
    assert isinstance(panel, model.PicturePanel)
    return blocks.Figure(panel.picture, height=panel.height * MM * (0.7 if half else 1))
