"""Tell a model's views which rows came, went, moved or changed, so that selection and scroll stay put."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, count, islice
from operator import ne
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractItemModel, QAbstractListModel, QModelIndex, Qt

T = TypeVar("T")
TOP = QModelIndex()
MOST_RUNS = 32  # Views do work for every signal, so more scattered changes than this are sent as one.


def runs(positions: Iterable[int]) -> list[range]:
    """Group rising positions into unbroken ranges."""
    found: list[range] = []
    start = stop = -1
    for at in positions:
        if at != stop:
            if start >= 0:
                found.append(range(start, stop))
            start = at
        stop = at + 1
    return [*found, range(start, stop)] if start >= 0 else found


def signal_changed(model: QAbstractItemModel, rows: Iterable[int], parent: QModelIndex = TOP) -> None:
    """Emit `dataChanged` for these rows, which are in rising order."""
    changed = runs(rows)
    if len(changed) > MOST_RUNS:
        changed = [range(changed[0].start, changed[-1].stop)]
    columns = 1 if isinstance(model, QAbstractListModel) else model.columnCount(parent)
    if not columns:
        return
    for run in changed:
        model.dataChanged.emit(model.index(run[0], 0, parent), model.index(run[-1], columns - 1, parent))


def update_rows(
    model: QAbstractItemModel,
    rows: list[T],
    new: Sequence[T],
    key: Callable[[T], Hashable] | None = None,
    parent: QModelIndex = TOP,
) -> None:
    """Change `rows`, the model's own list, in place until it equals `new`, and signal each step.

    Rows with the same `key` are the same row. Without a key, a row is known by its position.
    """
    if key is None or not rows:
        start, stop = 0, min(len(rows), len(new))
        _remove(model, rows, range(stop, len(rows)), parent)
        _insert(model, rows, stop, new[stop:], parent)
    else:
        start, old_stop, stop = _differing_span(rows, new)
        _match_keys(model, rows, range(start, old_stop), new[start:stop], key, parent)
    changed = [at for at in range(start, stop) if rows[at] is not new[at] and rows[at] != new[at]]
    rows[:] = new
    signal_changed(model, changed, parent)


def update_columns(
    model: QAbstractItemModel, columns: list[T], new: Sequence[T], key: Callable[[T], Hashable]
) -> None:
    """Replace the stretch of `columns`, the model's own list, whose keys differ from those of `new`."""
    start, old_stop, new_stop = _differing_span([*map(key, columns)], [*map(key, new)])
    if old_stop > start:
        model.beginRemoveColumns(TOP, start, old_stop - 1)
        del columns[start:old_stop]
        model.endRemoveColumns()
    if new_stop > start:
        model.beginInsertColumns(TOP, start, new_stop - 1)
        columns[start:start] = new[start:new_stop]
        model.endInsertColumns()
    if columns != new:
        columns[:] = new
        model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(columns) - 1)


def reorder_rows(model: QAbstractItemModel, rows: list[Any], new: list[Any]) -> None:
    """Put `rows`, a flat model's own list of distinct keys, in the order of `new`, which is as long."""
    _relayout(model, rows, new, rows, new, TOP)


def _differing_span(old: Sequence[object], new: Sequence[object]) -> tuple[int, int, int]:
    """Return where two lists begin to differ, and where that ends in each."""
    shorter = min(len(old), len(new))
    start = next(compress(count(), map(ne, old, new)), shorter)
    backwards = islice(map(ne, reversed(old), reversed(new)), shorter - start)
    tail = next(compress(count(), backwards), shorter - start)
    return start, len(old) - tail, len(new) - tail


def _distinct(keys: list[Hashable]) -> list[Hashable]:
    """Tell repeated keys apart by numbering the repeats."""
    if len(set(keys)) == len(keys):
        return keys
    seen: Counter[Hashable] = Counter()
    numbered: list[Hashable] = []
    for key in keys:
        numbered.append((key, seen[key]) if seen[key] else key)
        seen[key] += 1
    return numbered


def _match_keys(
    model: QAbstractItemModel,
    rows: list[T],
    span: range,
    new: Sequence[T],
    key: Callable[[T], Hashable],
    parent: QModelIndex,
) -> None:
    """Remove, move and insert rows until those in `span` have the keys of `new`."""
    start = span.start
    before, after = _distinct([*map(key, rows[start : span.stop])]), _distinct([*map(key, new)])
    had, has = set(before), set(after)
    gone = runs(at for at, one in enumerate(before, start) if one not in has)
    come = runs(at for at, one in enumerate(after, start) if one not in had)
    if len(gone) + len(come) > MOST_RUNS:
        _remove(model, rows, span, parent)
        _insert(model, rows, start, new, parent)
        return
    for run in reversed(gone):
        _remove(model, rows, run, parent)
    _move(model, rows, start, [k for k in before if k in has], [k for k in after if k in had], parent)
    for run in come:
        _insert(model, rows, run.start, new[run.start - start : run.stop - start], parent)


def _remove(model: QAbstractItemModel, rows: list[T], run: range, parent: QModelIndex) -> None:
    if run:
        model.beginRemoveRows(parent, run[0], run[-1])
        del rows[run.start : run.stop]
        model.endRemoveRows()


def _insert(model: QAbstractItemModel, rows: list[T], at: int, new: Sequence[T], parent: QModelIndex) -> None:
    if new:
        model.beginInsertRows(parent, at, at + len(new) - 1)
        rows[at:at] = new
        model.endInsertRows()


def _move(
    model: QAbstractItemModel,
    rows: list[T],
    offset: int,
    before: list[Hashable],
    after: list[Hashable],
    parent: QModelIndex,
) -> None:
    """Reorder the rows from `offset` on, whose keys are `before`, to be as `after`."""
    start, stop, _ = _differing_span(before, after)
    if start == stop:
        return
    before, after = before[start:stop], after[start:stop]
    start, stop = start + offset, stop + offset
    turn = before.index(after[0])
    if before[turn:] + before[:turn] == after:  # One block has moved past another.
        model.beginMoveRows(parent, start + turn, stop - 1, parent, start)
        rows[start:stop] = rows[start + turn : stop] + rows[start : start + turn]
        model.endMoveRows()
        return
    by_key = dict(zip(before, rows[start:stop], strict=True))
    ordered = [*rows[:start], *(by_key[key] for key in after), *rows[stop:]]
    _relayout(model, rows, ordered, before, after, parent, start)


def _relayout(
    model: QAbstractItemModel,
    rows: list[T],
    ordered: list[T],
    before: list[Hashable],
    after: list[Hashable],
    parent: QModelIndex,
    start: int = 0,
) -> None:
    model.layoutAboutToBeChanged.emit()
    moved = range(start, start + len(before))
    held = [
        index for index in model.persistentIndexList() if index.row() in moved and index.parent() == parent
    ]
    keys = [before[index.row() - start] for index in held]
    rows[:] = ordered
    wanted = set(keys)
    found = islice(compress(count(), map(wanted.__contains__, after)), len(wanted))
    place = {after[at]: start + at for at in found}
    now = [
        model.index(place.get(key, -1), index.column(), parent) for key, index in zip(keys, held, strict=True)
    ]
    model.changePersistentIndexList(held, now)
    model.layoutChanged.emit()
