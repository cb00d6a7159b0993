import pytest

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import merging, records, search, templates
from pantheon_desktop.campaign.play import random_tables
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from tests.helpers import add, change


def test_a_merge_redirects_everything_in_one_undo_step(campaign):
    kept = add(campaign, "creature", "Arges", "One eye.", nature="Cyclops")
    merged = add(
        campaign, "creature", "The giant", "Throws rocks.", nature="Giant", luck=5, weapons=[{"name": "Rock"}]
    )
    child = change(campaign, add(campaign, "item", "Sling"), parent=merged.id)
    fight = add(campaign, "encounter", "Fight", "Meet [[the giant]].", foes=[{"who": merged.id}])
    before = campaign.read.records()
    merging.merge(campaign, merged.id, kept.id)
    one = records.find(campaign, "The giant")
    assert (one.id, one.fields["weapons"], campaign.record(child.id).parent) == (
        kept.id,
        [{"name": "Rock"}],
        kept.id,
    )
    assert "Throws rocks." in one.body and "Nature: Giant" in one.body and "Luck: 5" in one.body
    assert (campaign.record(fight.id).body, campaign.record(fight.id).fields["foes"]) == (
        "Meet [[the giant]].",
        [{"who": kept.id}],
    )
    assert search.broken_links(campaign) == []
    campaign.undo()
    assert campaign.read.records() == before


def test_merging_a_hidden_record_into_a_shared_one_tells_players_nothing(campaign):
    kept = add(campaign, "character", "Beggar", "Begs.", shared=True)
    merged = add(
        campaign, "character", "King", "Rules.\n\nIn exile.", team="Royalists", gear=[{"name": "Crown"}]
    )
    before = player_view(kept, campaign.read)
    merging.merge(campaign, merged.id, kept.id)
    after = player_view(campaign.record(kept.id), campaign.read)
    assert (after.body, {k: v for k, v in after.fields.items() if v != []}) == (before.body, before.fields)


def test_namesakes_merge_into_one_plain_name(campaign):
    first, second = add(campaign, "place", "Ion"), add(campaign, "place", "Ion")
    note = add(campaign, "note", "Note", f"[[Ion^{first.short_id}]] [[Ion^{second.short_id}]]")
    merging.merge(campaign, first.id, second.id)
    assert [entry.id for entry in campaign.read.backlinks(campaign.record(second.id))] == [note.id]
    assert search.broken_links(campaign) == []


def test_suggestions_run_both_ways_and_keep_the_gms_words(campaign):
    change(campaign, add(campaign, "place", "St. Ion"), aliases=("the isle",))
    add(campaign, "place", "Ion")
    add(campaign, "deity", "Eos")
    boar = add(campaign, "creature", "Boar", "Ionian, from st. ion and `Ion`. [[Eos]] loves Eos.")
    tale = add(campaign, "note", "Tale", "The boar of the isle. Boars board.")
    suggestions = search.suggestions(campaign, boar)
    assert [(s.source.name, s.target.name) for s in suggestions] == [("Boar", "St. Ion"), ("Tale", "Boar")]
    search.accept_suggestions(campaign, suggestions)
    search.accept_suggestions(campaign, search.suggestions(campaign, campaign.record(tale.id)))
    assert campaign.record(boar.id).body.startswith("Ionian, from [[st. ion]] and `Ion`.")
    assert campaign.record(tale.id).body == "The [[boar]] of [[St. Ion|the isle]]. Boars board."


def test_broken_links_are_listed_with_what_would_mend_them(campaign):
    gone = change(campaign, add(campaign, "deity", "Pan"), trashed=True)
    add(campaign, "character", "Hero", "[[Nowhere]] [[2d6]] [[#Top]] [[Pan]]", god=gone.id)
    assert [(link.name, link.in_trash) for link in search.broken_links(campaign)] == [
        ("Pan", gone.id),
        ("Nowhere", None),
    ]


def test_nested_tables_roll_and_a_loop_is_stopped(campaign):
    add(campaign, "item", "Chest")
    add(campaign, "table", "Coins", rows=[{"name": "3d1+1 coins"}])
    loot = add(campaign, "table", "Loot", rows=[{"name": "[[Coins]] in a [[Chest]]"}])
    assert random_tables.roll_record(campaign, loot.id, RandomDice(1)) == "4 coins in a [[Chest]]"
    assert campaign.read.log.latest(1)[0].text == "Loot: 4 coins in a Chest"
    loop = add(campaign, "table", "Loop", rows=[{"name": "[[Loop]] [[Loop]]"}])
    with pytest.raises(UserError, match="keep rolling"):
        random_tables.roll_record(campaign, loop.id, RandomDice(1))


def test_a_template_starts_fresh_records_and_is_no_member_of_the_party(boar):
    template = templates.save_as(boar, records.find(boar, "Theron").id)
    assert boar.read.count("party") == 4
    made = templates.use(boar, template)
    assert (made.kind, made.name, made.shared, made.fields["spear"], "standing" in made.fields) == (
        "character",
        "",
        False,
        5,
        False,
    )
    assert [templates.use(boar, shipped).kind for shipped in templates.available(boar)[1:]] == [
        "character",
        "place",
        "faction",
        "scene",
    ]
