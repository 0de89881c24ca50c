"""The `publish games` command, which lists the shipped games and the current folder's."""

import click

import publisher
from publisher.cli import options as shared


@click.command()
@shared.game
def games(game: str | None) -> None:
    """List the games, with their levels, classes, options, generators and decks.

    \b
    Examples:
      publish games
      publish games --game my-hack
    """
    from publisher.cli.terminal import Terminal
    from publisher.engine.class_pool import class_rows

    terminal = Terminal()
    for index, loaded_game in enumerate([publisher.load_game(game)] if game else publisher.list_games()):
        if index:
            terminal.say()
        terminal.say(f"{loaded_game.id}: {loaded_game.title}", bold=True)
        levels, level_word = loaded_game.levels, loaded_game.level_word
        level_range = f"{levels[0]}-{levels[-1]}" if len(levels) > 1 else str(levels[0])
        terminal.say(f"  levels   {level_range}" + ("" if level_word == "level" else f" ({level_word})"))
        terminal.say(f"  classes  {', '.join(class_rows(loaded_game)) or 'none'}")
        terminal.say(f"  options  {', '.join(loaded_game.options) or 'none'}")
        if loaded_game.decks:
            terminal.say(f"  decks    {', '.join(loaded_game.decks)}")
        if loaded_game.generators:
            terminal.say(f"  rolls    {', '.join(loaded_game.generators)}")
