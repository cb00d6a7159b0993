"""What all long work that ends in a file shares."""

from collections.abc import Callable

Progress = Callable[[int, int], object]  # how much is done, and out of how much


def quietly(done: int, total: int) -> None:
    """Progress that no one is watching."""
