"""Whether a file can be reached, and whether a folder takes new ones."""

import os
from contextlib import suppress
from pathlib import Path


def can_reach(path: Path) -> bool:
    """Tell whether something is there. `Path.exists` raises for a locked folder or a server that is off."""
    return os.path.exists(path)  # noqa: PTH110


def can_write_in(folder: Path) -> bool:
    """Find out by trying: on Windows, `os.access` passes every folder."""
    probe = folder / f".pantheon-{os.urandom(4).hex()}.tmp"
    try:
        probe.touch(exist_ok=False)
    except OSError:
        return False
    with suppress(OSError):
        probe.unlink()
    return True
