import click

import publisher
from publisher.cli import options as shared


@click.command()
@click.option(
    "--game", metavar="ID|PATH", help="A game, or a Markdown file or folder.  [default: this folder's, or ddd]"
)
@click.option("--format", "form", type=shared.Word("text", "json"), default="text", help="What to write.")
def tables(game: str | None, form: str) -> None:
    """List every table as it was understood: its name, die, rows, file and line.

    \b
    Examples:
      publish tables
      publish tables --game rules.md --format json
    """
    import json
    from pathlib import Path

    from publisher.api.option_spelling import with_options
    from publisher.cli.here import with_tables_here
    from publisher.cli.terminal import Terminal

    def as_seen_from_here(file: Path) -> str:
        return (file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file).as_posix()

    terminal = Terminal(quiet=False)
    loaded = publisher.load_game(game) if game else with_tables_here()
    found = publisher.list_tables(loaded)
    if form == "json":
        entries = [
            table._asdict()
            | {"file": as_seen_from_here(table.file)}
            | {"problems": [with_options(f"{problem.message} {problem.cure}") for problem in table.problems]}
            for table in found
        ]
        click.echo(json.dumps({"tables": entries}, indent=2))
    elif found:
        rows = [
            (table.id, table.die or "-", str(table.rows), f"{as_seen_from_here(table.file)}:{table.line}")
            for table in found
        ]
        terminal.table(("Table", "Die", "Rows", "Where"), rows, right=[2])
    else:
        terminal.say(f"{loaded.title} has no tables.")
    terminal.warn(loaded.warnings)
    for problem in (problem for table in found for problem in table.problems if problem not in loaded.warnings):
        terminal.note(problem)
