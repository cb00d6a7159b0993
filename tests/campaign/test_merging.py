import pytest

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import designs, merging
from pantheon_desktop.campaign.play import game_sessions, standing
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.model.values import SECRET_FIELDS
from tests.helpers import add, change, printed, text_of


def seen(campaign, record):
    view = player_view(campaign.record(record.id), campaign.read)
    return {key: value for key, value in view.fields.items() if value != []}


def test_a_field_that_named_a_hidden_god_stays_hidden_until_the_gm_says(campaign):
    sun, night = add(campaign, "deity", "Helios", shared=True), add(campaign, "deity", "Nyx")
    promises = [{"deity": night.id, "pledge": "A lamb", "state": "Open"}]
    priest = add(campaign, "character", "Priest", shared=True, cleric_of=night.id, promises=promises)
    change(campaign, priest, {"patron": night.id})
    merging.merge(campaign, night.id, sun.id)
    assert campaign.record(priest.id).fields["cleric_of"] == sun.id
    assert "Helios" not in str(seen(campaign, priest))
    assert "Helios" not in text_of(printed(campaign, priest).pdf)
    change(campaign, priest, {SECRET_FIELDS: None})
    assert seen(campaign, priest)["cleric_of"] == "Helios"


def test_such_a_field_stays_hidden_when_the_designer_renames_it(campaign):
    def ship(key):
        return Design("ship", "Ship", BARE, "", (Section("facts", (Field(key, "reference"),)),))

    designs.save(campaign, ship("owner"))
    mayor, pirate = add(campaign, "character", "Mayor", shared=True), add(campaign, "character", "Pirate")
    argo = add(campaign, "ship", "Argo", shared=True, owner=pirate.id)
    merging.merge(campaign, pirate.id, mayor.id)
    designs.save(campaign, ship("captain"), {"owner": "captain"})
    assert (campaign.record(argo.id).fields["captain"], seen(campaign, argo)) == (mayor.id, {})


def test_an_unclosed_comment_does_not_close_the_others(campaign):
    kept = add(campaign, "note", "A", "Open. %% First secret.", shared=True)
    merged = add(campaign, "note", "B", "Also open. %% Second secret.", shared=True)
    merging.merge(campaign, merged.id, kept.id)
    body = campaign.record(kept.id).body
    assert "Second secret" in body and "secret" not in public_text(body)


def test_merged_heroes_keep_every_standing_and_promise(campaign):
    zeus, hera = add(campaign, "deity", "Zeus"), add(campaign, "deity", "Hera")
    promises = [{"deity": hera.id, "pledge": "A peacock", "state": "Open"}]
    kept = add(campaign, "character", "Sir Bors", player="A")
    merged = add(campaign, "character", "Bors", player="A", promises=promises)
    for hero, god, value in ((kept, zeus, 9), (merged, zeus, 4), (merged, hera, 14)):
        standing.set_by_hand(campaign, hero.id, god.id, value)
    merging.merge(campaign, merged.id, kept.id)
    one = campaign.record(kept.id)
    assert (standing.values(one), one.fields["promises"]) == ({zeus.id: 9, hera.id: 14}, promises)
    assert "Standing with Zeus: 4" in one.body and public_text(one.body) == ""
    assert len(standing.history(campaign, kept.id, hera.id)) == 1
    campaign.undo()
    assert standing.history(campaign, kept.id, hera.id) == []


def test_merged_gods_leave_a_hero_one_standing(campaign):
    jove, zeus = add(campaign, "deity", "Jove"), add(campaign, "deity", "Zeus")
    hero = add(campaign, "character", "Bors", player="A")
    standing.set_by_hand(campaign, hero.id, jove.id, 4)
    standing.set_by_hand(campaign, hero.id, zeus.id, 9)
    merging.merge(campaign, jove.id, zeus.id)
    after = campaign.record(hero.id)
    assert after.fields["standing"] == [{"deity": zeus.id, "value": 9}]
    assert "From Jove" in after.body and len(standing.history(campaign, hero.id, zeus.id)) == 2


def test_merged_game_sessions_keep_both_logs(campaign):
    played = []
    for words in ("First night", "Second night"):
        game_sessions.start(campaign, None, [])
        played.append(campaign.session_id)
        with campaign.edit("Note") as edit:
            edit.log("note", words)
        if len(played) == 2:
            with pytest.raises(UserError, match="running"):
                merging.merge(campaign, played[1], played[0])
        game_sessions.end(campaign, played[-1])
    merging.merge(campaign, played[1], played[0])
    assert {"First night", "Second night"} <= {entry.text for entry in campaign.read.log.during(played[0])}


def test_merging_a_favourite_leads_its_links_and_references_to_the_kept_record(campaign):
    merged, kept = add(campaign, "faction", "The Owls"), add(campaign, "faction", "The Watch")
    note = add(campaign, "note", "Rumours", "Ask [[The Owls]].")
    hero = add(campaign, "character", "Ion")
    with campaign.edit("Prepare") as edit:
        edit.set(hero.id, {"relations": [{"other": merged.id, "type": "Ally"}]})
        edit.set_settings(favourites=[merged.id])
    merging.merge(campaign, merged.id, kept.id)
    assert list(campaign.settings.favourite_ids) == [kept.id]
    assert campaign.record(note.id).body == "Ask [[The Owls]]."
    assert campaign.record(hero.id).fields["relations"][0]["other"] == kept.id
    assert {entry.id for entry in campaign.read.backlinks(campaign.record(kept.id))} == {note.id, hero.id}
