import pytest
from PySide6.QtCore import QPoint, QRect


@pytest.mark.parametrize(
    ("sample", "encounter"),
    [
        ("ionian-boar", "The fight at the Moonpool"),
        ("ionian-boar", "Ambush in the canopy"),
        ("pantheon", "Knives on the Tide Stair"),
    ],
)
def test_the_cards_and_buttons_stay_where_they_are_from_roll_to_roll(gm, sample, encounter):
    gm.sample(sample).open(encounter)
    gm.click("Start fight")
    dock = gm.window.combat
    controls = [dock.list, dock.next, *(gm.find(name, dock) for name in ("Add", "Act", "Harm", "More"))]

    def places():
        return [QRect(widget.mapTo(gm.window, QPoint()), widget.size()) for widget in controls]

    first = places()
    for _ in range(25):
        if dock.referee.is_decided():
            break
        gm.press("Return")
        assert places() == first
    assert any(entry.topic == "roll" for entry in gm.campaign.read.log.latest(5))


def test_a_grade_beside_a_target_does_not_widen_the_docks(gm):
    gm.sample("pantheon").open("Knives on the Tide Stair")
    gm.click("Start fight")
    width, options = gm.window.combat.width(), gm.window.dice.options
    options.target.show()
    options.grade.show()
    gm.settle()
    assert gm.window.combat.width() == width
