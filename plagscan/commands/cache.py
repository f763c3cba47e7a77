"""`plagscan cache clear`."""

import click

import plagscan


@click.group()
def cache() -> None:
    """Manage what scans keep on disk to be quicker next time."""


@cache.command()
def clear() -> None:
    """Delete all that scans have kept of any text. Archives are untouched."""
    click.echo(f"Cache cleared: {plagscan.clear_cache() / 1e6:.1f} MB freed.")
