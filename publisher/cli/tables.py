"""The `publish tables` command, which lists a game's tables as they were understood."""

import click

import publisher
from publisher.cli import options as shared
from publisher.output.formats import REPORT_FORMATS

_WIDTH_OF_COLUMNS = 60


@click.command()
@shared.game_or_markdown
@click.option("--format", type=shared.WordChoice(*REPORT_FORMATS), default="text", help="What to write.")
def tables(game: str | None, format: str) -> None:
    """List every table as it was understood: its name, die, rows, file, line and columns.

    \b
    Examples:
      publish tables
      publish tables --game rules.md --format json
    """
    import json
    import textwrap

    from publisher.api.option_spelling import spell_as_options
    from publisher.cli.game_choice import default_game_for_tables
    from publisher.cli.terminal import Terminal, relative_to_current_folder
    from publisher.errors import Place

    def file_of(table: publisher.TableSummary) -> str:
        return relative_to_current_folder(table.file).as_posix()

    def where(table: publisher.TableSummary) -> str:
        return Place(table.file, table.line, table.file.parent).with_name(file_of(table))

    def columns_of(table: publisher.TableSummary) -> str:
        return textwrap.shorten(", ".join(table.columns), _WIDTH_OF_COLUMNS, placeholder=" …")

    terminal = Terminal()
    loaded_game = publisher.load_game(game) if game else default_game_for_tables()
    summaries = publisher.list_tables(loaded_game)
    if format == "json":
        entries = [
            table._asdict()
            | {"file": file_of(table)}
            | {"problems": [spell_as_options(f"{problem.message} {problem.cure}") for problem in table.problems]}
            for table in summaries
        ]
        click.echo(json.dumps({"tables": entries}, indent=2))
    elif summaries:
        rows = [
            (table.short_name, table.die or "-", str(table.rows), where(table), columns_of(table))
            for table in summaries
        ]
        terminal.table(("Table", "Die", "Rows", "Where", "Columns"), rows, right_aligned=[2])
    else:
        terminal.say(f"{loaded_game.title} has no tables.")
    terminal.warn(loaded_game.warnings)
    for table in summaries:
        for problem in table.problems:
            if problem not in loaded_game.warnings:
                terminal.note(problem)
