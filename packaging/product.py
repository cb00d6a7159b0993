"""What every package calls the program, and where builds go."""

import subprocess
from pathlib import Path

from pantheon_desktop import __version__

NAME = "Pantheon Desktop"
SLUG = "pantheon-desktop"  # the package, and the program that opens no console
COMMAND = "pantheon"
IDENTIFIER = "local.pantheondesktop.Pantheon"  # The project has no domain to put here.
AUTHORS = "The Pantheon Desktop contributors"
MIME_TYPE = "application/x-pantheon-campaign"
VERSION = __version__

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
WORK = ROOT / "build" / "package"
DIST = ROOT / "dist"
ICONS = WORK / "icons"
FROZEN = WORK / "frozen"


def run(*command: object, folder: Path | None = None) -> str:
    """What a program prints. If it fails, the build stops with what it said."""
    words = [str(part) for part in command]
    done = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise SystemExit(f"Failed: {' '.join(words)[:400]}\n{done.stdout}{done.stderr}")
    return done.stdout
