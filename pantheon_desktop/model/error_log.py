"""The log of unexpected errors. It says where in the program each arose, and never what the campaign holds."""

import logging
import os
import platform
import sys
import time
import traceback
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from pantheon_desktop import __version__
from pantheon_desktop.model.folders import data_folder


def log_path() -> Path:
    return data_folder() / "errors.log"


def describe(error: BaseException) -> str:
    """Format a traceback without messages, which may quote the GM's text, or full paths, which name the GM."""
    lines = [
        f"Pantheon Desktop {__version__}, Python {platform.python_version()}, {sys.platform} {platform.machine()}"
    ]
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in seen:
        code = getattr(cause, "sqlite_errorname", None) or (isinstance(cause, OSError) and cause.errno)
        prefix = "Caused by " if seen else ""
        lines.append(f"{prefix}{type(cause).__qualname__}{f' ({code})' if code else ''}")
        for frame in reversed(traceback.extract_tb(cause.__traceback__)[-40:]):
            place = "/".join(Path(frame.filename).parts[-2:])
            lines.append(f"  {place}:{frame.lineno} in {frame.name}: {frame.line or ''}")
        seen.append(cause)
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines)


def log_error(error: BaseException) -> str:
    """Log an error, and return what was logged.

    Only a terminal, or PANTHEON_DEBUG, gets the messages too: desktops log stderr.
    """
    details = describe(error)
    if sys.stderr:
        in_full = sys.stderr.isatty() or os.environ.get("PANTHEON_DEBUG")
        print("".join(traceback.format_exception(error)) if in_full else details, file=sys.stderr)
    with suppress(OSError):  # A full disk may be the very trouble.
        data_folder().mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(log_path(), "a", 200_000, 1, "utf-8")) as handler:
            handler.emit(logging.makeLogRecord({"msg": f"{time.strftime('%Y-%m-%d %H:%M:%S')} {details}\n"}))
    return details
