"""What a user can choose about a comparison, a scan or an evaluation."""

import re
from dataclasses import dataclass
from pathlib import Path

from corpora.errors import InputError
from plagscan.measures.methods import choose
from plagscan.progress import Listener


@dataclass(frozen=True)
class Settings:
    method: str = "auto"
    variant: str | None = None
    vectors: Path | None = None  # the user's own word vectors
    semafor: Path | None = None  # label frames with the SEMAFOR in this folder
    language: str | None = None  # of every text; otherwise each one's is detected
    jobs: int | None = None  # otherwise every core
    scheduler: str | None = None  # the address of a Dask cluster, to which the texts then travel
    progress: bool | Listener = False  # True shows it on standard error

    def __post_init__(self) -> None:
        for name in ("vectors", "semafor"):  # a caller may give text
            if (path := getattr(self, name)) is not None:
                object.__setattr__(self, name, Path(path))
        choose(self.method, self.variant, self.vectors)
        if self.jobs is not None and self.jobs < 1:
            raise InputError("jobs is 1 or more")
        if self.scheduler and self.vectors:
            raise InputError("a cluster cannot read your own vectors; leave out the scheduler")
        if self.language and not re.fullmatch("[a-z]{2,3}", self.language):
            raise InputError(f"'{self.language}' is not a language code, such as en or ar")
