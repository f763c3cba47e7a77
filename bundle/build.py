"""Builds a folder that runs plagscan without Python: python bundle/build.py [--out DIR]

It is for the system on which it is built. Everything is installed afresh, outside the repository.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = ("corpora", "frames", "plagscan", "reports")
BESIDE = ("LICENSE", "README.md", "pyproject.toml", "setup.cfg")


def fresh_python(scratch: Path) -> Path:
    """From a copy, as pip leaves its own files in what it installs from."""
    source = scratch / "source"
    for name in SOURCES:
        shutil.copytree(HERE.parent / name, source / name, ignore=shutil.ignore_patterns("*.pyc"))
    for name in BESIDE:
        shutil.copy(HERE.parent / name, source)
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(scratch / "venv")
    python = Path(builder.ensure_directories(scratch / "venv").env_exe)
    install = [python, "-I", "-m", "pip", "install", "-q", f"{source}[ocr]", "pyinstaller>=6.10"]
    subprocess.run(install, check=True)
    return python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=HERE.parent / "dist")
    parser.add_argument(
        "--installed", action="store_true", help="bundle the plagscan that this Python already has"
    )
    options = parser.parse_args()
    out = options.out.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        python = sys.executable if options.installed else fresh_python(Path(scratch))
        places = ["--distpath", out, "--workpath", Path(scratch, "work")]
        command = [python, "-I", "-m", "PyInstaller", "-y", "--log-level", "WARN", *places]
        subprocess.run([*command, HERE / "plagscan.spec"], check=True, cwd=scratch)
    shutil.copy(HERE.parent / "LICENSE", out / "plagscan")
    print(out / "plagscan")


if __name__ == "__main__":
    main()
