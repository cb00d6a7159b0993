import io

import pytest
from PIL import Image

from pantheon_desktop.mapmaking.arms import METALS, blazon_of, draw_arms, unused_design
from pantheon_desktop.mapmaking.request import ERAS, LANDS


@pytest.mark.parametrize("era", ERAS)
def test_arms_keep_the_rule_of_tincture_and_never_repeat(era):
    blazons, designs = [], []
    for at in range(60):
        designs.append(design := unused_design(at % 3, era, LANDS[at % len(LANDS)], blazons))
        blazons.append(blazon_of(design, era))
        assert (design.field in METALS) != (design.device in METALS)
        assert design.charge.first_era <= era
    assert len(set(blazons)) == 60
    assert len({design.charge.one for design in designs[:6]}) == 6


@pytest.mark.parametrize("era", ERAS)
def test_arms_are_seeded_and_read_in_grey(era):
    arms = draw_arms(era, era)
    assert arms == draw_arms(era, era)
    assert draw_arms(era, era, taken=[arms.blazon]).blazon != arms.blazon
    shades = Image.open(io.BytesIO(arms.picture)).convert("L").crop((110, 90, 290, 290)).histogram()
    assert min(sum(shades[:100]), sum(shades[160:])) > 1000
