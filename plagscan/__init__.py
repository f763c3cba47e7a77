"""Finds copied and paraphrased passages: `compare`, `scan`, `evaluate`, `similarity`, `archive`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corpora.errors import InputError
    from frames.errors import ModelError
    from plagscan import archive
    from plagscan.api import compare, scan
    from plagscan.cache import clear_cache
    from plagscan.evaluation import evaluate
    from plagscan.listing import list_files
    from plagscan.measures import similarity
    from plagscan.progress import Progress
    from reports.evaluation import write_evaluation
    from reports.json_files import load_result
    from reports.scan import write_report

__all__ = [
    "InputError",
    "ModelError",
    "Progress",
    "archive",
    "clear_cache",
    "compare",
    "evaluate",
    "list_files",
    "load_result",
    "scan",
    "similarity",
    "write_evaluation",
    "write_report",
]

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "InputError": "corpora.errors",
    "ModelError": "frames.errors",
    "Progress": "plagscan.progress",
    "clear_cache": "plagscan.cache",
    "compare": "plagscan.api",
    "evaluate": "plagscan.evaluation",
    "list_files": "plagscan.listing",
    "load_result": "reports.json_files",
    "scan": "plagscan.api",
    "similarity": "plagscan.measures",
    "write_evaluation": "reports.evaluation",
    "write_report": "reports.scan",
}


def __getattr__(name: str) -> Any:
    if name == "archive":
        return import_module("plagscan.archive")
    if name not in _HOMES:
        raise AttributeError(f"module 'plagscan' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)
