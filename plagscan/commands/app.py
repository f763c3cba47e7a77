"""`plagscan app`."""

from pathlib import Path

import click

from plagscan.commands.options import PATH


@click.command()
@click.option("--home", type=PATH, metavar="DIR", help="Where your classes are kept.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def app(home: Path | None, port: int, no_browser: bool) -> None:
    """Do the whole job in your browser. Nothing leaves this computer."""
    from platformdirs import user_data_path

    from plagscan.app.server import serve

    serve(home or user_data_path("plagscan", appauthor=False), port, not no_browser, click.echo)
