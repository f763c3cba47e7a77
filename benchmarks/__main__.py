"""Prints every figure of docs/benchmarks.md: python -m benchmarks [DATA]

NLTK_DATA names a folder with FrameNet 1.7, WordNet and the multilingual corpora.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import data_folder

data = data_folder(__doc__)
if "NLTK_DATA" not in os.environ:
    sys.exit(__doc__)
with tempfile.TemporaryDirectory() as archives:
    for name, *arguments in [
        ("situations", data),
        ("promises", data),
        ("alignment", data),
        ("classes", data),
        ("credit",),
        ("tiling", data),
        ("ablation", data),
        ("labeller", Path(os.environ["NLTK_DATA"], "corpora", "framenet_v17"), "--data", data),
        ("languages", "languages"),
        ("languages", "translations", data),
        ("similarity", data),
        ("speed", data),
        ("app", data),
        ("archive", archives, "quality", "--data", data),
        ("archive", archives, "speed", "--data", data),
    ]:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
