"""Where the frozen app begins: the window, a command, or the far end of a background job."""

import multiprocessing
import os
import sys


def keep_libraries_to_ourselves() -> None:
    """A browser or file manager that the program opens must load the system's libraries, and not ours."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # A job then finds ours afresh.


if __name__ == "__main__":
    if sys.platform == "linux":
        keep_libraries_to_ourselves()
    try:
        multiprocessing.freeze_support()
    except (EOFError, OSError):  # A job's parent was cancelled meanwhile. Windows would show an error box.
        sys.exit(1)
    if sys.argv[1:2] == ["--tour"]:
        from tour import main
    else:
        from pantheon_desktop.__main__ import main
    main()
