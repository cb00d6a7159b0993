"""Which backups to keep: many that are recent, few that are old, and fewer when they are large."""

import math
from collections.abc import Sequence
from datetime import datetime

LATEST = 6
PERIODS = {"%Y-%j": 7, "%G-%V": 4, "%Y-%m": 12, "%Y": 100}  # the last of each day, week, month and year
ROOM = 2 * 1024**3  # bytes for one campaign in one place
FEWEST = 3


def kept(backups: Sequence[tuple[datetime, int]], room: int = ROOM) -> set[datetime]:
    """From each backup's time and size. Only periods that have one count, so a pause in play loses none."""
    sizes = dict(backups)
    times = sorted(sizes, reverse=True)
    chosen = set(times[:LATEST])
    for period, most in PERIODS.items():
        last_of = {time.strftime(period): time for time in reversed(times)}
        chosen.update(sorted(last_of.values(), reverse=True)[:most])
    times = sorted(chosen, reverse=True)
    while len(times) > FEWEST and sum(sizes[time] for time in times) > room:
        # The newest and the oldest stay. The one that leaves the smallest gap, for its age, goes.
        ages = [math.log1p((times[0] - time).total_seconds() / 3600) for time in times]
        del times[min(range(1, len(times) - 1), key=lambda at: ages[at + 1] - ages[at - 1])]
    return set(times)
