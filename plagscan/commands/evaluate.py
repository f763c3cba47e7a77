"""`plagscan evaluate`."""

from pathlib import Path
from typing import Any

import click

import plagscan
from plagscan.commands import options


@click.command()
@click.argument("corpus", type=options.PATH)
@click.option("--roles", is_flag=True, help="Also score the frame and role labels that are found.")
@options.detection
def evaluate(corpus: Path, roles: bool, out: Path | None, show: bool, **settings: Any) -> None:
    """Run a method on a PAN corpus, and score it against the annotations."""
    from reports.evaluation import check_folder, write_evaluation

    settings, folder = options.checked(settings), options.report_folder(out, corpus)
    check_folder(folder)
    evaluation = plagscan.evaluate(corpus, roles=roles, **settings)
    write_evaluation(evaluation, folder)
    for line in evaluation.unchecked:
        click.echo(line, err=True)
    if not evaluation.scores:
        click.echo(f"Detections: {len(evaluation.detections)}. There are no annotations to score.")
    else:
        width = max(map(len, ["category", *evaluation.scores]))
        click.echo(f"{'category':{width}}  plagdet  precision  recall  granularity  micro  flagged")
        for name, s in evaluation.scores.items():
            click.echo(
                f"{name:{width}}  {s.plagdet:7.4f}  {s.precision:9.4f}  {s.recall:6.4f}"
                f"  {s.granularity:11.4f}  {s.micro_plagdet:5.3f}  {s.flagged}/{s.files}"
            )
    if counts := evaluation.roles:
        click.echo(
            f"Roles: {counts.in_truth} in true cases, {counts.detected} detected, {counts.in_both}"
            f" in both; precision {counts.precision:.4f}, recall {counts.recall:.4f}"
        )
    options.announce(folder, show)
