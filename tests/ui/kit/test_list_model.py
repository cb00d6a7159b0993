"""Lists signal the rows that changed, and keep the GM's place."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPersistentModelIndex, Qt

from pantheon_desktop.ui.kit import theme
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView

ROWS = st.lists(st.tuples(st.sampled_from("abcdefgh"), st.integers(0, 1)), max_size=8)


def list_of(rows):
    view = ListView("Test", ListModel(str, lambda row: row[0]))
    view.listing.set_rows(rows)
    return view


def signals_of(model):
    heard = []
    model.rowsInserted.connect(lambda _, first, last: heard.append(("inserted", first, last)))
    model.rowsRemoved.connect(lambda _, first, last: heard.append(("removed", first, last)))
    model.rowsMoved.connect(lambda _, first, last, __, to: heard.append(("moved", first, last, to)))
    model.dataChanged.connect(lambda first, last: heard.append(("changed", first.row(), last.row())))
    model.layoutChanged.connect(lambda: heard.append("reordered"))
    model.modelReset.connect(lambda: heard.append("reset"))
    return heard


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("a b c d", []),
        ("a x y b c d", [("inserted", 1, 2)]),
        ("b c", [("removed", 3, 3), ("removed", 0, 0)]),
        ("a d b c", [("moved", 3, 3, 1)]),
        ("a b c! d", [("changed", 2, 2)]),
        ("d c b a", ["reordered"]),
    ],
)
def test_only_what_differs_is_signalled(qapp, new, expected):
    view = list_of(["a", "b", "c", "d"])
    heard = signals_of(view.listing)
    view.listing.set_rows(new.split())
    assert (heard, view.listing.rows) == (expected, new.split())


@given(old=ROWS, new=ROWS)
def test_an_index_follows_its_row_through_any_change(qapp, old, new):
    view = list_of(old)
    model = view.listing
    held = [QPersistentModelIndex(model.index(at)) for at in range(len(old))]
    model.set_rows(new)
    assert model.rows == new
    for (key, _), index in zip(old, held, strict=True):
        if index.isValid():
            assert new[index.row()][0] == key
    for key in "abcdefgh":
        kept = sum(index.isValid() for row, index in zip(old, held, strict=True) if row[0] == key)
        assert kept == min(sum(row[0] == key for row in rows) for rows in (old, new))


def test_scattered_changes_take_two_signals(qapp):
    view = list_of([(at,) for at in range(200)])
    heard = signals_of(view.listing)
    view.listing.set_rows([(at,) for at in range(0, 200, 2)])
    assert heard == [("removed", 1, 199), ("inserted", 1, 99)]


def test_no_neighbour_is_chosen_in_place_of_a_row_that_went(qapp):
    view = list_of(["a", "b", "c"])
    view.set_current(1)
    view.listing.set_rows(["x", "a", "b", "c"])
    assert view.current == "b"
    view.listing.set_rows(["x", "a", "c"])
    assert (view.current, view.selectedIndexes()) == (None, [])


def test_a_box_is_ticked_by_the_space_bar(qtbot):
    checklist = Checklist("Heroes", [("Theron", "t"), ("Lykon", "l")], ["t"])
    checklist.set_current(1)
    with qtbot.waitSignal(checklist.changed):
        qtbot.keyClick(checklist, Qt.Key.Key_Space)
    assert checklist.ticked() == ["t", "l"]


def test_a_wrapped_row_is_measured_at_the_width_of_the_view(qtbot):
    theme.apply("light")
    view = ListView("Log", ListModel())
    qtbot.addWidget(view)
    view.wrap_rows()
    line = "Theron rolls the dice and wins"
    view.listing.set_rows([line, "Short", line * 3])
    view.resize(view.fontMetrics().horizontalAdvance(line) + 10, 400)
    view.show()
    fits, short, long = (view.visualRect(view.listing.index(at)).height() for at in range(3))
    assert fits == short and long > 2 * short


def test_a_wrapped_row_keeps_its_line_breaks_and_shows_all_of_a_long_word(qtbot):
    theme.apply("light")
    view = ListView("Log", ListModel())
    qtbot.addWidget(view)
    view.wrap_rows()
    view.listing.set_rows(["One", "One\nTwo\nThree", "x" * 200])
    view.resize(300, 400)
    view.show()
    one, three, word = (view.visualRect(view.listing.index(at)).height() for at in range(3))
    assert three > 2 * one and word > 2 * one
