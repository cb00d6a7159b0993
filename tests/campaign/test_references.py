"""A name in a reference field links up with its record, or counts as broken."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import links, records, relations, search
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import checking
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.dice.sources import RandomDice
from tests.exchange.sources import bring, bring_files, send
from tests.helpers import add, change, fields_of, id_of


def broken(campaign):
    return [(link.source.name, link.name) for link in search.broken_links(campaign)]


def foes(campaign):
    return [row["who"] for row in fields_of(campaign, "Nest")["foes"]]


def by_creating(campaign):
    return lambda: add(campaign, "creature", "HARPY")


def by_renaming(campaign):
    bird = add(campaign, "creature", "Bird")
    return lambda: change(campaign, bird, name="Harpy")


def by_an_alias(campaign):
    bird = add(campaign, "creature", "Bird")
    return lambda: change(campaign, bird, aliases=("harpy",))


def by_restoring(campaign):
    gone = change(campaign, add(campaign, "creature", "Harpy"), trashed=True)
    return lambda: change(campaign, gone, trashed=False)


def by_importing(campaign):
    return lambda: bring_files(campaign, {"Creatures/Harpy.md": "Shrieks."})


def by_losing_a_namesake(campaign):
    add(campaign, "creature", "Harpy")
    twin = add(campaign, "creature", "Harpy")
    return lambda: change(campaign, twin, name="Siren")


@pytest.mark.parametrize(
    "way", [by_creating, by_renaming, by_an_alias, by_restoring, by_importing, by_losing_a_namesake]
)
def test_a_name_is_broken_until_its_record_appears_and_links_in_that_undo_step(campaign, way):
    appear = way(campaign)
    add(campaign, "encounter", "Nest", foes=[{"who": "Harpy", "count": 6}])
    assert broken(campaign) == [("Nest", "Harpy")]
    assert "Links lead nowhere in “Nest”" in str(checking.examine(campaign.path).lines)
    appear()
    assert (foes(campaign), broken(campaign)) == ([id_of(campaign, "Harpy")], [])
    campaign.undo()
    assert (foes(campaign), broken(campaign)) == (["Harpy"], [("Nest", "Harpy")])
    campaign.redo()
    assert foes(campaign) == [id_of(campaign, "Harpy")]


def test_six_minor_harpies_fight_as_one_group(boar):
    nest = add(boar, "encounter", "Nest", foes=[{"who": "Harpy", "count": 6}])
    add(boar, "creature", "Harpy", minor=True)
    combat.start_encounter(boar, nest.id, RandomDice(1))
    assert [c.title for c in combat.load(boar).fight.combatants if c.side == "foes"] == ["Harpy ×6"]


def test_a_record_of_another_kind_does_not_mend_it(campaign):
    add(campaign, "encounter", "Nest", foes=[{"who": "Harpy"}])
    note = add(campaign, "note", "Harpy")
    assert (foes(campaign), broken(campaign)) == (["Harpy"], [("Nest", "Harpy")])
    assert campaign.read.backlinks(note) == []


def test_a_patron_from_the_rules_is_not_broken(boar):
    add(boar, "character", "Ajax", patron="Zeus")
    assert broken(boar) == []


@pytest.mark.parametrize("shared_first", [True, False])
def test_an_alias_leads_the_gm_to_the_record_and_players_nowhere(campaign, shared_first):
    quest = add(campaign, "adventure", "Heist", shared=shared_first, set_by="The Mask")
    duke = change(campaign, add(campaign, "character", "Duke Orsino", shared=True), aliases=("The Mask",))
    quest = change(campaign, quest, shared=True)
    assert [entry.name for entry in links.outgoing(campaign.read, quest)] == ["Duke Orsino"]
    assert [entry.name for entry in campaign.read.backlinks(duke)] == ["Heist"]
    assert broken(campaign) == []
    assert player_view(campaign.record(quest.id), campaign.read).fields == {"set_by": "The Mask"}
    field = campaign.sheet_for("adventure").fields["set_by"]
    assert records.parse_field(campaign, field, "the mask", shared=True) == "the mask"


def test_linking_up_shows_players_no_hidden_record(campaign):
    quest = add(campaign, "adventure", "Heist", shared=True, set_by="A stranger")
    change(campaign, add(campaign, "character", "A stranger"), name="The King")
    assert campaign.record(quest.id).fields["set_by"] == id_of(campaign, "The King")
    assert player_view(campaign.record(quest.id), campaign.read).fields == {}


def test_a_player_cannot_find_a_hidden_record_by_typing_its_name(campaign):
    add(campaign, "faction", "The Cult")
    hero = add(campaign, "character", "Ann", player="Jo")
    with PlayersCampaign(campaign) as theirs:
        for name in ("The Cult", "No such thing"):
            change(theirs.for_heroes(), hero, {"team": name})
            assert fields_of(campaign, "Ann")["team"] == name


def test_an_item_shows_on_its_holder_for_the_gm_alone(campaign):
    add(campaign, "item", "Sickle", shared=True, holder="Arges")
    arges = add(campaign, "creature", "Arges", shared=True)
    [held] = relations.of(campaign, arges.id)
    assert (held.words(outward=False), held.source, held.secret) == ("Holds", id_of(campaign, "Sickle"), True)


NAMES = st.sampled_from(["Harpy", "Roc", "Siren"])


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(["name", "make", "rename", "trash"]), NAMES, NAMES), max_size=12))
def test_each_name_is_either_linked_or_listed_and_undo_leads_back(tmp_path_factory, steps):
    with Campaign.create(tmp_path_factory.mktemp("names") / "Test.pantheon", "agon-d6") as campaign:
        for verb, name, other in steps:
            found = [campaign.record(entry.id) for entry in campaign.read.named(name)]
            if verb == "name":
                add(campaign, "encounter", "Nest", foes=[{"who": name}])
            elif verb == "make":
                add(campaign, "creature", name)
            elif found:
                change(campaign, found[0], **({"name": other} if verb == "rename" else {"trashed": True}))
            listed = {link.source.id for link in search.broken_links(campaign)}
            for nest in campaign.read.records(["encounter"]):
                assert bool(campaign.read.summary(nest.fields["foes"][0]["who"])) != (nest.id in listed)
        while campaign.next_undo():
            campaign.undo()
        assert campaign.read.records() == []


@pytest.mark.parametrize("form", ["json", "markdown", "csv"])
def test_an_alias_is_still_words_after_an_export_and_an_import(campaign, tmp_path, form):
    change(campaign, add(campaign, "character", "Duke Orsino", shared=True), aliases=("The Mask",))
    add(campaign, "adventure", "Heist", shared=True, set_by="The Mask")
    with Campaign.create(tmp_path / "New.pantheon", "pantheon") as new:
        bring(new, send(campaign, form, "out.json" if form == "json" else "out"))
        assert fields_of(new, "Heist")["set_by"] == "The Mask"


@pytest.mark.parametrize(
    "files",
    [
        {"Adventures.csv": "Name,Set by\nHeist,The Mask\n"},
        {"Adventures/Heist.md": "---\nset_by: The Mask\n---\n"},
        {"Adventures/Heist.md": '---\nset_by: "[[The Mask]]"\n---\n'},
        {"Adventures/Heist.md": '---\nset_by: "[[Duke Orsino|The Mask]]"\n---\n'},
    ],
)
def test_an_imported_alias_gives_nobody_away(campaign, files):
    change(campaign, add(campaign, "character", "Duke Orsino", shared=True), aliases=("The Mask",))
    bring_files(campaign, files)
    heist = change(campaign, records.find(campaign, "Heist"), shared=True)
    assert player_view(heist, campaign.read).fields["set_by"] == "The Mask"
    assert [entry.name for entry in links.outgoing(campaign.read, heist)] == ["Duke Orsino"]
