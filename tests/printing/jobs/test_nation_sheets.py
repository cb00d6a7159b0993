"""A nation's sheet has its map, ruler, wars, places and news, as far as its reader may know them."""

import pypdfium2
import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.world import drawn_maps, nations
from pantheon_desktop.campaign.world.map_requests import request_for
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.model.values import SECRET_FIELDS
from tests.helpers import add, change, pages_of, printed, text_of
from tests.printing.proofs import assert_tidy


@pytest.fixture
def orm(campaign):
    ruler = add(campaign, "character", "Queen Ael", "Rules from the saddle. %%Is a ghost.%%", shared=True)
    orm = add(campaign, "nation", "Orm", "A plain.", shared=True, ruler=ruler.id)
    vey = add(campaign, "nation", "Vey", shared=True)
    ids = [orm.id, vey.id]
    drawn_maps.accept_map(campaign, draw_map(request_for(campaign, ids, 1, 3)), ids, shared=True)
    race.begin_war(campaign, vey.id, orm.id)
    add(campaign, "event", "The mint burned", shared=True, place=orm.id, **campaign.stamp)
    return campaign.record(orm.id)


def pictures_in(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return sum(isinstance(one, pypdfium2.PdfImage) for one in document[0].get_objects())


def test_it_is_one_page_with_arms_map_ruler_wars_places_and_news(campaign, orm):
    pdf = printed(campaign, orm).pdf
    (page,) = pages_of(pdf)
    assert "Queen Ael Rules from the saddle." in page and "AT WAR WITH Vey" in page
    assert "The mint burned" in page and "ghost" not in page
    groups = nations.places_of(campaign, orm)
    places = [place.name for group in groups for place in group.places]
    assert all(group.area.name in page for group in groups)
    assert places and all(page.count(name) >= 2 for name in places)  # on the map, and in the list
    assert pictures_in(pdf) == 2


def test_what_players_do_not_know_leaves_no_trace_on_their_copy(campaign, orm):
    before = printed(campaign, orm).pdf
    foe = add(campaign, "nation", "Hidden realm", shared=False)
    race.begin_war(campaign, foe.id, orm.id)
    add(campaign, "place", "Hidden mine", shared=False, nation=orm.id)
    add(campaign, "event", "Hidden pact", shared=False, place=orm.id, **campaign.stamp)
    add(campaign, "place", "Sly port", shared=True, nation=orm.id, **{SECRET_FIELDS: ["nation"]})
    secretly = [{"who": orm.id, "secret": True}]
    add(campaign, "event", "Sly raid", shared=True, involves=secretly, **campaign.stamp)
    assert printed(campaign, orm).pdf == before
    own = text_of(printed(campaign, orm, for_gm=True).pdf)
    for words in ("Hidden realm", "Hidden mine (GM only)", "Hidden pact (GM only)", "Sly port", "Sly raid"):
        assert words in own


def test_a_hidden_ruler_town_or_map_is_left_out(campaign, orm):
    town = campaign.record(orm.fields["capital"])
    for record in (town, records.find(campaign, "Queen Ael")):
        change(campaign, record, shared=False)
        assert record.name not in text_of(printed(campaign, orm).pdf)
    change(campaign, records.find(campaign, drawn_maps.MAP_NAME), shared=False)
    pdf = printed(campaign, orm).pdf
    assert pictures_in(pdf) == 1
    assert_tidy(pdf)
