"""Undoing or redoing one edit on its own is refused, with the reason, when later edits build on it."""

import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign import designs, records
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.rules.calendar import presets
from tests.campaign.looking import visible
from tests.campaign.test_links import body, import_notes
from tests.helpers import add, change

SHIP = Design("ship", "Ship", BARE, sections=(Section("facts", (Field("crew", "number"),), "Own"),))


def refused(campaign, step, reason):
    before = visible(campaign)
    with pytest.raises(UserError, match=reason):
        campaign.replay(step)
    assert visible(campaign) == before


def test_a_new_kind(campaign):
    designs.save(campaign, SHIP)
    step = campaign.next_undo()
    add(campaign, "ship", "Argo")
    refused(campaign, step, "“Argo” has been made or filled in on that sheet since")
    made = campaign.undo()
    add(campaign, "note", "Unrelated")
    campaign.replay(step)
    assert "ship" not in campaign.kinds
    refused(campaign, made, "The sheet of “Argo” has been changed or removed since")


def test_a_sheet_that_made_a_field_secret(campaign):
    designs.save(campaign, SHIP)
    argo = add(campaign, "ship", "Argo", shared=True)
    secret = Section("facts", (Field("crew", "number", gm_only=True),), "Own")
    designs.save(campaign, replace(SHIP, sections=(secret,)))
    step = campaign.next_undo()
    change(campaign, argo, {"crew": 50})
    refused(campaign, step, "“Argo” has been made or filled in")


def test_a_calendar(campaign):
    other = next(own for own in presets().values() if own.months[0].name != campaign.calendar.months[0].name)
    add(campaign, "event", "Fast", date=campaign.calendar.show(campaign.today))
    campaign.undo()
    undone = campaign.next_redo()
    clock.set_calendar(campaign, other, {})
    step = campaign.next_undo()
    add(campaign, "event", "Feast", date=campaign.calendar.show(campaign.today))
    refused(campaign, step, "“Feast” would have a date that its calendar lacks")
    refused(campaign, undone, "would have a date that its calendar lacks")


def test_a_rename(campaign):
    town, early = add(campaign, "place", "Selnius"), add(campaign, "note", "Early", "[[Selnius]]")
    change(campaign, town, name="Selinus")
    step = campaign.next_undo()
    late = add(campaign, "note", "Late", "[[Selinus]]")
    refused(campaign, step, "The link to “Selinus” in “Late” would lead nowhere")
    change(campaign, late, body="No link.")
    campaign.replay(step)
    assert body(campaign, early) == "[[Selnius]]"
    change(campaign, late, body="[[Selnius]]")
    refused(campaign, step, "The link to “Selnius” in “Late” would lead nowhere")


def test_a_rename_that_players_could_read_by_now(campaign):
    king, note = add(campaign, "character", "Stranger"), add(campaign, "note", "Note", "[[Stranger]]")
    change(campaign, king, name="The king")
    step = campaign.undo()
    change(campaign, note, shared=True)
    refused(campaign, step, "Players would read the hidden name “The king” in “Note”")


def test_a_texts_own_undo_brings_back_no_dead_link(campaign):
    town, note = add(campaign, "place", "Selnius"), add(campaign, "note", "Note", "To [[Selnius]].")
    change(campaign, note, scope="text", body="")
    change(campaign, town, name="Selinus")
    refused(campaign, campaign.next_undo("text"), "bring back a link to “Selnius” in “Note”")


@pytest.mark.parametrize("later", ["link", "reference", "inside"])
@pytest.mark.parametrize("imported", [False, True])
def test_the_making_of_a_record(campaign, tmp_path, later, imported):
    if imported:
        import_notes(campaign, tmp_path / "Vault", Ion="An isle.")
    else:
        add(campaign, "nation", "Ion")
    step, ion, place = campaign.next_undo(), records.find(campaign, "Ion"), add(campaign, "place", "Port")
    parts = {
        "link": {"body": "[[Ion]]"},
        "reference": {"fields": {"nation": ion.id}},
        "inside": {"parent": ion.id},
    }
    change(campaign, place, **parts[later])
    refused(campaign, step, "“Ion”")
    campaign.undo()
    campaign.replay(step)
    assert campaign.read.get(ion.id) is None


def test_a_link_that_was_broken_before_may_be_so_again(campaign):
    note = add(campaign, "note", "Note", "[[Ion]]")
    add(campaign, "nation", "Ion")
    step = campaign.next_undo()
    change(campaign, note, body="To [[Ion]].")
    campaign.replay(step)
    assert campaign.read.named("Ion") == []


def test_a_move_that_would_put_a_place_inside_itself(campaign):
    outer, inner = add(campaign, "place", "Outer"), add(campaign, "place", "Inner")
    change(campaign, inner, parent=outer.id)
    change(campaign, inner, parent=None)
    step = campaign.next_undo()
    change(campaign, outer, parent=inner.id)
    refused(campaign, step, "“Inner” would be inside itself")
