"""Factions, and the teams of older files. Those in formats/teams were written by format 2's own code."""

import re
import shutil
from pathlib import Path

import pytest

from pantheon_desktop.campaign import designs, factions, merging, records, relations, search
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.maintenance import checking
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.campaign.world import adventure_files
from pantheon_desktop.dice.sources import RandomDice
from tests.exchange.sources import bring, bring_files, send
from tests.helpers import add, change, fields_of, id_of, pages_of, printed, text_of
from tests.paths import FORMATS

OLD = FORMATS / "teams"


@pytest.fixture
def old(tmp_path):
    return lambda name, write=True: Campaign.open(Path(shutil.copy(OLD / name, tmp_path)), write)


def members(campaign, name):
    return [member.record.name for member in factions.members(campaign, records.find(campaign, name))]


@pytest.fixture
def guild(campaign):
    """With a member by each route, and three whom players must not connect with it."""
    add(campaign, "character", "Ann", shared=True, team="Red Hand")
    add(campaign, "character", "Hidden Hal", team="Red Hand")
    bo, spy, cy, mole = (add(campaign, "character", n, shared=True) for n in ("Bo", "Spy", "Cy", "Mole"))
    rows = [{"who": bo.id, "role": "Treasurer"}, {"who": spy.id, "secret": True}]
    made = add(campaign, "faction", "Red Hand", shared=True, members=rows, plan="Arson")
    with campaign.edit("Join") as edit:
        relations.add(edit, cy.id, made.id, "Member", secret=False)
        relations.add(edit, mole.id, made.id, "Member", secret=True)
    return campaign.record(made.id)


def test_members_show_on_the_faction_whichever_end_says_so(campaign, guild):
    assert members(campaign, "Red Hand") == ["Ann", "Bo", "Cy", "Hidden Hal", "Mole", "Spy"]
    [joined] = relations.of(campaign, id_of(campaign, "Bo"))
    assert (joined.words(outward=False), joined.note) == ("Member of", "Treasurer")


def test_paper_and_the_wiki_list_the_members_that_their_readers_may_know(campaign, guild):
    for_gm = text_of(printed(campaign, guild, for_gm=True).pdf)
    assert all(word in for_gm for word in ("Ann", "Treasurer", "Cy", "Hidden Hal", "Mole", "Spy", "Arson"))
    wiki = (send(campaign, "html") / "pages" / "faction-red-hand.html").read_text("utf-8")
    for shown in (text_of(printed(campaign, guild).pdf), wiki):
        assert all(word in shown for word in ("Ann", "Bo", "Treasurer", "Cy"))
        assert not any(word in shown for word in ("Hal", "Mole", "Spy", "Arson", "Has as a member"))


@pytest.mark.parametrize("form", ["json", "markdown", "csv"])
def test_a_faction_comes_back_from_an_export(campaign, guild, tmp_path, form):
    out = send(campaign, form, "out.json" if form == "json" else "out")
    with Campaign.create(tmp_path / "New.pantheon", "pantheon") as new:
        bring(new, out)
        assert members(new, "Red Hand") == members(campaign, "Red Hand")


@pytest.mark.parametrize("folder", ["Factions", "Organisations", "03 Organizations", "Guilds"])
def test_an_import_guesses_factions(campaign, folder):
    bring_files(
        campaign,
        {f"{folder}/Red Hand.md": "Thieves.", "Misc/Blue Eye.md": "---\ntags: [faction]\n---\nSpies."},
    )
    assert [entry.name for entry in campaign.read.summaries(["faction"])] == ["Blue Eye", "Red Hand"]


def test_the_primer_names_the_team_only_while_it_is_shared(bell):
    def opening():
        return pages_of(printed(bell, layout="primer").pdf)[0]

    assert re.search(r"Your team\W+The Lantern Bearers", opening())
    change(bell, records.find(bell, "The Lantern Bearers"), name="Secret name", shared=False)
    assert "Your team" not in opening()
    with PlayersCampaign(bell) as theirs:
        assert "team" not in theirs.settings.fields


@pytest.mark.parametrize("write", [True, False])
def test_older_teams_open_as_factions_now_and_in_the_past(old, write):
    with old("teams.pantheon", write) as campaign:
        ours, theirs = (factions.team(campaign, key) for key in ("team", "rival_team"))
        assert [(team.name, team.shared) for team in (ours, theirs)] == [
            ("The Dawn", True),
            ("The Dusk", False),
        ]
        assert (members(campaign, "The Dawn"), members(campaign, "The Dusk")) == (
            ["Ann", "Sol"],
            ["Bors", "Nox"],
        )
        assert search.broken_links(campaign) == []
        with past.as_of(campaign, past.moments(campaign)[0].position) as then:
            assert members(then, "The Dawn") == ["Ann", "Bors", "Sol"]


@pytest.mark.parametrize("name", ["teams.pantheon", "harpies.pantheon", "own-kind.pantheon"])
def test_every_older_edit_can_be_undone_and_redone(old, name):
    with old(name) as campaign:
        everything = campaign.read.records()
        assert "leads to the campaign as it is" in str(checking.examine(campaign.path).lines)
        while campaign.next_undo():
            campaign.undo()
        assert campaign.read.records() == []
        while campaign.next_redo():
            campaign.redo()
        assert campaign.read.records() == everything


def test_older_names_whose_record_exists_are_links(old):
    with old("harpies.pantheon") as campaign:
        assert fields_of(campaign, "The Ledge")["encounter"] == id_of(campaign, "Nest")
        assert [link.name for link in search.broken_links(campaign)] == ["Roc"]
        combat.start_encounter(campaign, id_of(campaign, "Nest"), RandomDice(1))
        assert [c.title for c in combat.load(campaign).fight.combatants] == ["Harpy ×6", "Roc"]
        campaign.undo()
        assert campaign.undo().label == "Add Harpy"
        assert fields_of(campaign, "Nest")["foes"][0]["who"] == "Harpy"


def test_a_kind_that_the_gm_called_faction_keeps_its_sheet(old):
    with old("own-kind.pantheon") as campaign:
        assert campaign.sheet_for("faction").fields["members"].type == "number"
        assert fields_of(campaign, "Red Hand") == {"members": 40, "leader": "Nobody knows"}
        assert (members(campaign, "Red Hand"), members(campaign, "Blue Eye")) == (["Cass"], ["Dov"])
        assert fields_of(campaign, "Cass")["faction"] == id_of(campaign, "Red Hand")
        assert "Nobody knows" in text_of(printed(campaign, records.find(campaign, "Red Hand")).pdf)
        designs.save(campaign, designs.current(campaign, "faction"))


def test_an_older_json_export_brings_its_teams(campaign):
    bring(campaign, OLD / "teams.json")
    assert factions.team(campaign, "rival_team").name == "The Dusk"
    assert (members(campaign, "The Dawn"), members(campaign, "The Dusk")) == (["Ann", "Sol"], ["Bors", "Nox"])
    assert [entry.shared for entry in campaign.read.summaries(["faction"])] == [True, False]
    position = campaign.journal.position()
    bring(campaign, OLD / "teams.json")
    assert campaign.journal.position() == position


@pytest.mark.parametrize("has_it", [True, False])
def test_an_older_adventure_file_brings_its_gods_team_or_joins_ours(campaign, has_it):
    if has_it:
        add(campaign, "faction", "The Dawn")
    adventure_files.load(campaign, OLD / "cliffs.pantheon-adventure")
    assert members(campaign, "The Dawn") == ["Sol"]


def test_a_faction_that_joins_another_is_the_member(campaign):
    cell, league = add(campaign, "faction", "Cell"), add(campaign, "faction", "League")
    with campaign.edit("Join") as edit:
        relations.add(edit, cell.id, league.id, "Member")
    assert (members(campaign, "League"), members(campaign, "Cell")) == (["Cell"], [])


def test_renaming_a_team_that_is_still_only_words_keeps_its_members(campaign):
    change(campaign, campaign.settings_record, {"rival_team": "The Dusk"})
    add(campaign, "character", "Bors", team="The Dusk")
    assert [record.name for record in factions.records_naming(campaign, "The Dusk")] == ["Bors"]
    with campaign.edit("Rename") as edit:
        factions.name_team(edit, "rival_team", "The Night")
    assert members(campaign, "The Night") == ["Bors"]


def test_a_team_merged_into_another_faction_takes_its_members_and_its_place_on_home(bell):
    cult = add(bell, "faction", "The Cult", shared=True)
    merging.merge(bell, id_of(bell, "The Hollow Choir"), cult.id)
    assert (factions.team(bell, "rival_team").id, len(members(bell, "The Cult"))) == (cult.id, 6)


def test_an_adventure_file_takes_only_the_members_who_travel(campaign, guild, tmp_path):
    quest = add(campaign, "adventure", "Heist", "With [[Bo]].", set_by=guild.id)
    adventure_files.save(campaign, quest.id, path := tmp_path / "Heist.pantheon-adventure")
    with Campaign.create(tmp_path / "New.pantheon", "pantheon") as new:
        adventure_files.load(new, path)
        assert (members(new, "Red Hand"), search.broken_links(new)) == (["Bo"], [])


def test_merging_our_hidden_team_into_a_shared_faction_tells_players_nothing(bell):
    ours = change(bell, records.find(bell, "The Lantern Bearers"), shared=False)
    merging.merge(bell, ours.id, add(bell, "faction", "The Cult", shared=True).id)
    assert factions.team(bell, "team").name == "The Cult"
    assert "Your team" not in pages_of(printed(bell, layout="primer").pdf)[0]
