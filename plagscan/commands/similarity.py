"""`plagscan similarity`."""

from pathlib import Path
from typing import Any

import click

from corpora.errors import InputError, input_error
from corpora.paths import write_whole
from plagscan import measures
from plagscan.commands.options import PATH, semafor
from plagscan.measures.methods import METHODS, choose

_VARIANTS = "\n".join(
    f"{name}: {', '.join(row.variants)}" for name, row in METHODS.items() if row.variants[1:]
)


@click.command(epilog=f"\b\nVariants, the default first:\n{_VARIANTS}")
@click.argument("text_a", required=False)
@click.argument("text_b", required=False)
@click.option("--pairs", type=PATH, help="A .tsv or .csv table with columns text_a and text_b.")
@click.option("--out", type=PATH, help="Where the table goes, instead of standard output.")
@click.option("--method", type=click.Choice(list(METHODS)), default="auto", show_default=True)
@click.option("--variant", help="One of the method's variants, listed below.")
@click.option("--explain", is_flag=True, help="Show what was paired, and what each pair scored.")
@click.option("--threshold", type=click.FloatRange(0, 1), help="Say 'same' from this score up.")
@click.option("--language", metavar="CODE", help="The texts' language, such as en. Else detected.")
@click.option("--vectors", type=PATH, help="Your own word2vec or fastText vectors.")
@click.option("--corpus", type=PATH, help="wordnet: prefer the senses used in these documents.")
@click.option("--word-order", is_flag=True, help="wordnet: lower the score if words have moved.")
@semafor
def similarity(
    text_a: str | None,
    text_b: str | None,
    pairs: Path | None,
    out: Path | None,
    explain: bool,
    **settings: Any,
) -> None:
    """Score how alike two sentences are, from 0 to 1."""
    try:
        choose(**{k: v for k, v in settings.items() if k not in ("threshold", "language")})
    except InputError as error:
        raise click.UsageError(str(error)) from error
    if pairs and text_a is None and not explain:
        _check_out(out)
        _write_table(measures.similarity(pairs=pairs, **settings), pairs, out)
    elif text_a is not None and text_b is not None and not pairs and not out:
        _print(measures.similarity(text_a, text_b, **settings), explain)
    else:
        raise click.UsageError("Give TEXT_A TEXT_B [--explain], or --pairs FILE [--out FILE].")


def _print(result: measures.TextSimilarity, explain: bool) -> None:
    lines = [f"{result.similarity:.4f}"]
    if result.same is not None:
        lines.append("same" if result.same else "different")
    if explain and result.explanation:
        rows = [(part, a or "-", b or "-") for part, a, b, _ in result.explanation]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines.append("")
        for row, pairing in zip(rows, result.explanation, strict=True):
            lines.append("  ".join([*map(str.ljust, row, widths), f"{pairing.score:5.2f}"]))
    click.echo("\n".join(lines))


def _check_out(out: Path | None) -> None:
    """Only a table of pairs, such as the input or an earlier result, is replaced."""
    from plagscan.measures.tables import read_pairs

    if out and out.exists() and (out.is_dir() or out.stat().st_size):
        try:
            read_pairs(out)
        except InputError:
            raise input_error(out, "not a table of pairs, so it will not be overwritten") from None


def _write_table(result: measures.PairSimilarities, source: Path, out: Path | None) -> None:
    from plagscan.measures.tables import is_csv, table_bytes

    table = table_bytes(result.table, quoted=is_csv(out or source))
    if out:
        try:
            out.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise input_error(out, error.strerror) from error
        write_whole(out, table)
    else:
        click.echo(table, nl=False)
    # Standard output carries either the table or the correlation, so that it can be piped.
    if result.pearson is not None:
        figures = f"Pearson {result.pearson:.4f}, Spearman {result.spearman:.4f}"
        click.echo(f"{figures} over {result.rated} pairs", err=not out)
    elif "score" in result.table:
        click.echo("No correlation: it needs different numbers in both columns.", err=True)
