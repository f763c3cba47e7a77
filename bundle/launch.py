"""The bundle's program. With no arguments, as on a double click, it starts the app.

Workers are started as `sys.executable -c CODE` or `-m MODULE`, and here that is this program. So it
answers to both as Python would.
"""

import os
import runpy
import sys


def main() -> None:
    # loky's path for a frozen program on Windows does not tell a worker who its parent is.
    del sys.frozen
    for name in ("stdout", "stderr"):  # there is no console on Windows and macOS
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
    # A browser or LibreOffice must not load the bundle's libraries in place of its own.
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

    flags = ("-B", "-E", "-I", "-O", "-P", "-S", "-W", "-X", "-s")
    arguments = sys.argv[1:]
    while arguments and arguments[0].startswith(flags):
        arguments = arguments[2 if arguments[0] in ("-W", "-X") else 1 :]
    match arguments:
        case ["-c", code, *rest]:
            sys.argv = ["-c", *rest]
            exec(code, {"__name__": "__main__"})
            os._exit(0)  # a resource tracker has closed the streams that PyInstaller would flush
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__")
        case _:
            from plagscan import cli

            sys.argv[1:] = arguments or ["app"]
            cli.main()


main()
