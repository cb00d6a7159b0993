import pytest

from pantheon_desktop.campaign import designs
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.model.values import parse_change
from pantheon_desktop.printing.layouts.blocks import Rating
from pantheon_desktop.printing.layouts.sheets import _Layout
from tests.helpers import add, printed

GOLD, BONUS = Field("gold", "number", listed=True), Field("attack_bonus", "number")
CARGO = Field("cargo", "table", columns=(Field("name"), Field("tons", "number")))
STRESS, LEAKS = Field("stress", "tally", min=0, max=8), Field("leaks", "tally", min=0, max=3)


@pytest.fixture
def argo(gm):
    gm.blank("freeform")
    sections = (
        Section("facts", (GOLD, BONUS)),
        Section("ratings", (STRESS, LEAKS)),
        Section("table", (CARGO,)),
    )
    designs.save(gm.campaign, Design("ship", "Ship", BARE, "", sections))
    add(gm.campaign, "ship", "Argo", gold=125, attack_bonus=1, leaks=3, cargo=[{"name": "Wine", "tons": 4}])
    gm.open("Argo")
    return gm


@pytest.mark.parametrize(
    ("field", "typed", "over", "value"),
    [
        (GOLD, "+1200", 125, 1325),
        (GOLD, "+ 1,200", 125, 1325),
        (GOLD, "−20", 125, 105),
        (GOLD, "125+20", 125, 145),
        (GOLD, "=-20", 125, -20),
        (GOLD, "-2", -1, -2),
        (GOLD, "+5", None, 5),
        (GOLD, "7", 125, 7),
        (BONUS, "+2", 1, 2),
        (Field("mood", "number", min=-3), "-1", 2, -1),
        (Field("hit_points", "number", pencil=True), "-2", -1, -3),
    ],
)
def test_a_sign_is_a_change_unless_it_is_the_numbers_own(field, typed, over, value):
    assert parse_change(field, typed, over) == value


def test_a_change_that_is_no_number_is_refused_as_it_was_typed():
    with pytest.raises(UserError, match="“half-full”"):
        parse_change(GOLD, "half-full", 5)


def test_a_change_is_taken_once_on_a_sheet_in_a_list_and_in_a_table(argo):
    argo.fill("Gold", "+1200")
    argo.window.bridge.flush()
    argo.type("\n")
    assert (argo.record("Argo").fields["gold"], argo.find("Gold").text()) == (1325, "1325")
    argo.click_row(argo.find("Cargo"), 0, 1)
    argo.type("+3\n")
    assert argo.record("Argo").fields["cargo"] == [{"name": "Wine", "tons": 7}]
    argo.navigate("Ships")
    argo.click_row(argo.page.view, 0, 1)
    argo.press("F2")
    argo.type("-25\n")
    assert argo.record("Argo").fields["gold"] == 1300


def test_a_tally_has_as_many_boxes_as_its_range_on_screen_and_on_paper(argo, monkeypatch):
    assert (argo.find("Stress")._count, argo.find("Leaks")._count) == (8, 3)
    set_on_paper, rating = [], _Layout.rating
    monkeypatch.setattr(_Layout, "rating", lambda *of: set_on_paper.append(rating(*of)) or set_on_paper[-1])
    printed(argo.campaign, argo.record("Argo"))
    assert set_on_paper[:2] == [Rating("Stress", "", 0, 8, True), Rating("Leaks", "", 3, 3, True)]
