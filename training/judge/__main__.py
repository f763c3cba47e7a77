"""Rebuilds plagscan/alignment/weights/judge.npz: python -m training.judge [DATA]"""

import argparse
import random
from functools import cache
from pathlib import Path

import numpy as np
import torch

from frames.encoder import encoder
from plagscan.judging.judge import WEIGHTS
from training.judge import stages
from training.judge.examples import Example, class_examples, pan_examples


def examples(data: Path) -> list[Example]:
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    encoder().encode = cache(encoder().encode)  # the same sentences come back in class after class
    found = [row for name in ("pan13", "pan25", "arabic") for row in pan_examples(data / name)]
    return found + list(class_examples(data))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    weights, _ = stages.train(examples(parser.parse_args().data))
    np.savez(WEIGHTS, **weights)


if __name__ == "__main__":
    main()
