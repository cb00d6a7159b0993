"""Getting the open campaign into a new file, when its own cannot be written or is gone."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from pantheon_desktop.model.attached_files import digests_in
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.store import diff, file
from pantheon_desktop.store.backups import copying
from pantheon_desktop.store.store import Store, Written


def rescue(store: Store, target: Path, backups: list[Path]) -> bool:
    """Copy the campaign to `target` and go on there. Return False if some of its edits are missing.

    The copy comes from the open file while that can be read, and otherwise from the newest of `backups` that
    can, with the edits made since.
    """
    whole = True
    if _is_still_ours(store):
        copying.copy(store.open_file.connection, store.path, target)
    elif base := next(filter(copying.is_sound, backups), None):
        with copying.new_campaign_file(target) as draft:
            draft.unlink()
            with closing(file.connect(base)) as source:
                copying.copy(source, base, draft)
            with closing(Store(draft, write=True)) as rebuilt:
                whole = _catch_up(rebuilt, store)
    else:
        raise FileError(
            f"“{store.path.name}” cannot be read, and has no backup yet. Connect its drive again, "
            "or copy your typing from the screen."
        )
    store.move_to(target)
    return whole


def _is_still_ours(store: Store) -> bool:
    """Return whether the open file still holds what was last saved.

    A file that was deleted or swapped for another can still be read. One written over cannot.
    """
    connection = store.open_file.connection
    try:
        connection.execute("PRAGMA shrink_memory")  # Ask the disk, not the cache.
        return file.state(connection) == store.open_file.state and not copying.faults(connection)
    except sqlite3.Error:
        return False


def _catch_up(rebuilt: Store, store: Store) -> bool:
    base = rebuilt.journal.position()
    with rebuilt.transaction() as transaction:
        for digest, (data, thumbnail) in store.new_pictures.items():
            transaction.add_picture(digest, data, thumbnail)
    numbers: dict[int, int] = {}  # of the edits made again, which differ once one is missing
    for edit, written in store.written.items():
        is_half_done = edit == base and written.at not in (0, rebuilt.journal.step(base).at)
        if edit > base or is_half_done:
            with suppress(diff.Mismatch, UserError, LookupError):
                before = rebuilt.journal.position()
                if step := written.replays:
                    rebuilt.replay(rebuilt.journal.step(numbers[step] if step > base else step))
                else:
                    _repeat(rebuilt, written, edit if edit == base else None)
                if rebuilt.journal.position() > before:
                    numbers[edit] = before + 1
    # A file that was attached since the backup is too large to have been kept in memory.
    has_files = all(map(rebuilt.queries.open_file, digests_in(rebuilt.queries.records([ATTACHED_FILE]))))
    return has_files and rebuilt.journal.position() == max(store.written, default=store.opened_at)


def _repeat(store: Store, written: Written, extends: int | None) -> None:
    """Make an edit again. `extends` is a typing step that had only begun when the backup was made."""
    with store.edit(written.label, written.scope, extends) as transaction:
        logged = 0
        if extends:
            transaction.apply(store.journal.changes(extends), backwards=True)
            logged = store.queries.select("SELECT count(*) FROM log WHERE edit = ?", extends)[0][0]
        transaction.apply(written.changes, backwards=False)
        transaction.entries += written.entries[logged:]
