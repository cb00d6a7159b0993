"""Whether a folder takes new files."""

import os
from contextlib import suppress
from pathlib import Path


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
