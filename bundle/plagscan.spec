"""What PyInstaller gathers. build.py runs it."""

import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

OURS = ["corpora", "frames", "plagscan", "reports"]
# These import their own modules by name, or read files that lie beside them.
BY_NAME = [*OURS, "chardet", "loky", "multiprocessing", "pysbd", "rapidocr"]
WITH_FILES = [*OURS, "chardet", "py3langid", "rapidocr", "simplemma", "stop_words"]
UNWANTED = ["distributed", "gensim", "matplotlib", "spacy", "tkinter", "torch"]
# onnxruntime's wheel leaves it to the machine to have these.
VISUAL_CPP = ["msvcp140.dll", "msvcp140_1.dll", "vcruntime140.dll", "vcruntime140_1.dll"]


def visual_cpp_runtime():
    folders = [Path(sys.prefix), Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")]
    for name in VISUAL_CPP:
        found = [folder / name for folder in folders if (folder / name).is_file()]
        if not found:
            sys.exit(f"{name} is missing: install the Visual C++ redistributable, and build again.")
        yield str(found[0]), "."


# Where a Python from conda keeps its DLLs.
os.environ["PATH"] += f"{os.pathsep}{Path(sys.base_prefix, 'Library', 'bin')}"
found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    binaries=list(visual_cpp_runtime()) if sys.platform == "win32" else [],
    datas=sum(map(collect_data_files, WITH_FILES), copy_metadata("plagscan")),
    hiddenimports=[module for name in BY_NAME for module in collect_submodules(name)],
    excludes=UNWANTED,
)
# PyInstaller's hooks for nltk add the building machine's data, and import it at every start.
found.scripts = [script for script in found.scripts if "nltk" not in script[0]]
found.datas = [file for file in found.datas if not file[0].startswith("nltk_data")]
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="plagscan",
    exclude_binaries=True,
    console=sys.platform == "linux",
)
folder = COLLECT(program, found.binaries, found.datas, name="plagscan")
if sys.platform == "darwin":
    BUNDLE(folder, name="plagscan.app", info_plist={"LSUIElement": True})
