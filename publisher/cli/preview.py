import click


@click.command()
def preview() -> None:
    """See the pages in a browser while you write."""
