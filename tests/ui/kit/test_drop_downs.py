"""The list that a choice drops down."""

import pytest

from pantheon_desktop.ui.kit import theme
from pantheon_desktop.ui.kit.widgets import combo


@pytest.mark.parametrize("choice", ["dark", "light"])
def test_a_dropped_list_is_filled_with_a_colour_far_from_its_text(qtbot, choice):
    theme.apply(choice)
    qtbot.addWidget(box := combo("Fate", [("Killed", 1), ("Spared", 2)]))
    box.show()
    box.showPopup()
    view = box.view()
    row = view.visualRect(view.model().index(1, 0))
    fill = view.viewport().grab().toImage().pixelColor(view.viewport().width() - 2, row.center().y())
    box.hidePopup()
    assert abs(fill.lightnessF() - theme.colours["text"].lightnessF()) > 0.6
