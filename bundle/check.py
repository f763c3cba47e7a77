"""Runs a built bundle as an instructor would: python bundle/check.py PROGRAM [FILE...]

It scans the example class in the app, and then archives and scans the FILEs as a class.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ask = build_opener(ProxyHandler({})).open


def finished(files_page: str) -> str:
    """Waits for a class's job, and gives the page that follows it."""
    while "next" not in json.load(ask(files_page.replace("/files", "/progress"))):
        time.sleep(0.5)
    return ask(files_page.removesuffix("files")).read().decode()


def main() -> None:
    program, files = sys.argv[1], [Path(name) for name in sys.argv[2:]]
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        command = [program, "app", "--home", home, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
            root = ask(app.stdout.readline().strip()).url
            print(f"first page: {time.perf_counter() - began:.1f} s")
            try:
                if "cases to look at" not in finished(ask(f"{root}example", b"").url):
                    sys.exit("the example class was not scanned")
                print("the example class was scanned")
                if files:
                    listed = json.dumps([[file.name, file.stat().st_size] for file in files])
                    drop = b"".join([listed.encode(), b"\n", *map(Path.read_bytes, files)])
                    where = json.load(ask(f"{root}classes", drop))["next"].split("/")[-2]
                    for job in ("archive", "scan"):
                        finished(ask(f"{root}classes/{where}/{job}", b"").url)
                    if b"Archive again" not in ask(f"{root}classes/{where}/finish").read():
                        sys.exit("the files were not archived")
                    print(ask(f"{root}classes/{where}/export/files.csv").read().decode("utf-8-sig"))
            finally:
                ask(f"{root}quit", b"")
    sys.exit(app.returncode)


if __name__ == "__main__":
    main()
