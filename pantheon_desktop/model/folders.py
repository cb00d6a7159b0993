"""Where this computer keeps what is no part of any campaign file: backups and the error log."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    if chosen := os.environ.get("PANTHEON_DATA"):
        return Path(chosen).resolve()
    return platformdirs.user_data_path("Pantheon Desktop", appauthor=False)
