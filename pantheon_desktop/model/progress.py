"""The progress callback of long-running work."""

from collections.abc import Callable

Progress = Callable[[int, int], object]  # how much is done, and out of how much


def ignore_progress(done: int, total: int) -> None:
    """Ignore progress. This is the default callback."""
