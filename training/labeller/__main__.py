"""Rebuilds frames/weights/labeller-* from FrameNet 1.7, in about 100 minutes on one core.

python -m training.labeller NLTK_DATA/corpora/framenet_v17 NLTK_DATA/corpora/wordnet
"""

import argparse
from pathlib import Path

import torch

from frames.runtime import WEIGHTS
from training.labeller.distilling import distil
from training.labeller.examples import Curriculum, role_traits
from training.labeller.export import export
from training.labeller.framenet import FrameNet
from training.labeller.learning import learn, start_frames_from_their_words
from training.labeller.lessons import lessons
from training.labeller.lexicon import LexiconBuilder
from training.labeller.network import Network
from training.labeller.relations import write_relations


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("framenet", type=Path)
    parser.add_argument("wordnet", type=Path, help="for its lists of irregular forms")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--rounds", type=int, default=14, help="passes over the running text")
    parser.add_argument("--exemplars", type=int, default=220_000, help="how many to read in all")
    parser.add_argument("--lesson-step", type=int, default=1, help="distil from every nth sentence")
    parser.add_argument("--lesson-rounds", type=int, default=4, help="passes over those")
    parser.add_argument(
        "--checkpoint",
        type=Path,
        default=Path("build/labeller.pt"),
        help="training resumes from this file if it exists",
    )
    arguments = parser.parse_args()
    for folder in (arguments.out, arguments.checkpoint.parent):
        folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)

    framenet = FrameNet(arguments.framenet, arguments.data / "framenet-split")
    frames, relations, sentences = framenet.frames(), framenet.relations(), framenet.training()
    builder = LexiconBuilder(frames, sentences, arguments.wordnet)
    curriculum = Curriculum(builder, sentences)
    network = Network(len(frames), role_traits(frames, relations))
    start_frames_from_their_words(network, frames)
    learn(network, curriculum, arguments.rounds, arguments.exemplars, arguments.checkpoint)
    taught = list(lessons(network, curriculum.lexicon, sentences[:: arguments.lesson_step]))
    roles = distil(network.role_head, curriculum.lexicon, taught, arguments.lesson_rounds)
    export(network, roles, curriculum.lexicon, arguments.out)
    write_relations(frames, relations, builder.text, arguments.out)


if __name__ == "__main__":
    main()
