"""`pantheon [FILE]` opens the window. Anything else is a command, and never loads Qt."""

import atexit
import io
import sys
from pathlib import Path

from pantheon_desktop import garbage_collection
from pantheon_desktop.cli.commands import COMMANDS


def _names_a_file(argument: str) -> bool:
    """Tell whether to open this as a file. A bare word that names no file is more likely a mistyped command."""
    if argument in COMMANDS or argument.startswith("-"):
        return False
    return "." in argument or Path(argument).exists()


def _pipe_as_utf8() -> None:
    """Write UTF-8 to files and pipes. Windows would use a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def main() -> None:
    """Open the window or run a command, as the arguments ask."""
    garbage_collection.turn_off()
    arguments = sys.argv[1:]
    if not arguments or (len(arguments) == 1 and _names_a_file(arguments[0])):
        from pantheon_desktop.ui.shell.app import run

        sys.exit(run(Path(arguments[0]) if arguments else None))
    from pantheon_desktop.cli.main import pantheon

    _pipe_as_utf8()
    atexit.register(garbage_collection.keep_all_so_far)
    # On Windows, click would turn a search for `boar*` into a file's name, and `%TEMP%` in a text into a path.
    pantheon(prog_name="pantheon", windows_expand_args=False)


if __name__ == "__main__":
    main()
