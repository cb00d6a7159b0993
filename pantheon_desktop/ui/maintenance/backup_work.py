"""What the file monitor runs on the backups' thread. Trouble is returned, since it must not interrupt the GM."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pantheon_desktop.campaign.maintenance import backups, rollbacks
from pantheon_desktop.model.errors import UserError

T = TypeVar("T")


def _attempt(work: Callable[[], T]) -> T | UserError:
    try:
        return work()
    except UserError as error:
        return error.with_traceback(None)
    except Exception as error:
        from pantheon_desktop.model.error_log import log_error

        log_error(error)
        return UserError("Something unexpected went wrong, and is in the error log.")


def back_up(path: Path, reason: str, first: Path, second: Path | None) -> list[UserError | None]:
    """Back up to the first place and then to the second, if any. Return each place's error, or None."""
    outcomes: list[object] = [_attempt(lambda: backups.back_up(path, reason, place=first))]
    if second:
        outcomes.append(_attempt(lambda: backups.back_up_to_second(path, reason, second)))
    return [outcome if isinstance(outcome, UserError) else None for outcome in outcomes]


def find_lost_work(path: Path) -> backups.Backup | UserError | None:
    """Return the backup that holds work which the file lacks, if there is one."""
    return _attempt(lambda: rollbacks.lost_work(path))
