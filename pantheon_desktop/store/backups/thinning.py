"""Which backups to keep: many that are recent, few that are old, and fewer when they are large."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import accumulate

LATEST = 6
PERIODS = {"%Y-%j": 7, "%G-%V": 4, "%Y-%m": 12, "%Y": 100}  # the last of each day, week, month and year
ROOM = 2 * 1024**3  # bytes for one campaign in one place
FEWEST = 3


def kept(
    backups: Sequence[tuple[datetime, int]], numbers: Mapping[datetime, int] | None = None, room: int = ROOM
) -> set[datetime]:
    """Choose the backups to keep, by time and size.

    Only periods that have one count, so a pause in play loses none.
    `numbers` give the order in which they were made, which outranks a clock that may have been wrong.
    """
    sizes, order = dict(backups), numbers or {}
    times = sorted(sizes, key=lambda time: (order.get(time, 0), time), reverse=True)
    chosen = set(times[:LATEST])
    for period, most in PERIODS.items():
        last_of: dict[str, datetime] = {}
        for time in times:
            last_of.setdefault(time.strftime(period), time)
        chosen.update(list(last_of.values())[:most])
    times = [time for time in times if time in chosen]
    while len(times) > FEWEST and sum(sizes[time] for time in times) > room:
        # The newest and the oldest stay. The one that leaves the smallest gap, for its age, goes.
        hours = (max((times[0] - time).total_seconds(), 0) / 3600 for time in times)
        ages = list(accumulate(map(math.log1p, hours), max))
        del times[min(range(1, len(times) - 1), key=lambda at: ages[at + 1] - ages[at - 1])]
    return set(times)
