import click

from publisher.cli import options as shared


@click.command()
@shared.game
def games(game: str | None) -> None:
    """List the games, with their levels, classes and options.

    \b
    Examples:
      publish games
      publish games --game my-hack
    """
    from publisher.cli.terminal import Terminal
    from publisher.content.folder import shipped_games
    from publisher.content.game import load_game, locate
    from publisher.engine.plan import class_rows

    terminal = Terminal(quiet=False)
    for index, folder in enumerate(
        [locate(game)] if game else dict.fromkeys([*shipped_games().values(), locate(None)])
    ):
        loaded = load_game(folder)
        if index:
            terminal.say()
        terminal.say(f"{loaded.id}: {loaded.title}", bold=True)
        span = f"{loaded.levels[0]}-{loaded.levels[-1]}" if len(loaded.levels) > 1 else str(loaded.levels[0])
        terminal.say(f"  levels   {span}" + f" ({loaded.level_word})" * (loaded.level_word != "level"))
        terminal.say(f"  classes  {', '.join(class_rows(loaded)) or 'none'}")
        terminal.say(f"  options  {', '.join(option.id for option in loaded.manifest.options) or 'none'}")
