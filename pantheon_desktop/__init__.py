"""Pantheon Desktop: an offline campaign manager for tabletop game masters."""

import sys

__version__ = "0.3.0"


def shun_numpy() -> None:
    """rustworkx installs it but lays graphs out without it, and sqlite-utils would load it for nothing, in 130 ms."""
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
