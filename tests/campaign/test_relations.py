import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.campaign import merging, records, relations, templates
from pantheon_desktop.campaign.play import standing
from pantheon_desktop.campaign.world import relation_graph
from pantheon_desktop.campaign.world.relation_graph import GraphOptions
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.graph import lay_out
from pantheon_desktop.model.relations import TYPES, Relation, own_relations, read_type
from pantheon_desktop.model.sheets import load_sheet
from tests.helpers import add, change, id_of


def relate(campaign, source, other, *details, **options):
    with campaign.edit("Relate") as edit:
        return relations.add(edit, source.id, other.id, *details, **options)


def lines(campaign, record):
    return sorted(
        r.describe(campaign.name_of(r.far_end(record.id)), r.source == record.id) + " (secret)" * r.secret
        for r in relations.of(campaign, record.id)
    )


@pytest.fixture
def pair(campaign):
    return add(campaign, "character", "Ann", shared=True), add(campaign, "character", "Bo", shared=True)


@pytest.mark.parametrize(
    ("typed", "mutual", "on_ann", "on_bo"),
    [
        ("parent", None, "Parent of Bo", "Child of Ann"),
        (" CHILD  of", None, "Child of Bo", "Parent of Ann"),
        ("Suzerain", None, "Overlord of Bo", "Vassal of Ann"),
        ("ally", None, "Ally of Bo", "Ally of Ann"),
        ("ally", False, "Ally of Bo", "Seen as an ally by Ann"),
        ("Loves", True, "Loves Bo", "Loves Ann"),
        ("teaches / pupil of", None, "Teaches Bo", "Pupil of Ann"),
        ("owes money to", None, "Owes money to Bo", "Ann (owes money to them)"),
        ("drinks with", True, "Drinks with Bo", "Drinks with Ann"),
    ],
)
def test_a_relation_reads_from_both_ends_and_starts_secret(campaign, pair, typed, mutual, on_ann, on_bo):
    relate(campaign, *pair, typed, mutual)
    assert [lines(campaign, end) for end in pair] == [[f"{on_ann} (secret)"], [f"{on_bo} (secret)"]]


def test_every_wording_names_its_own_type():
    for known in TYPES.values():
        assert read_type(known.forward) == (known, False)
        assert read_type(known.backward) == (known, known.backward != known.forward)


def test_saying_it_twice_from_either_end_stores_it_once(campaign, pair):
    ann, bo = pair
    relate(campaign, ann, bo, "Parent", note="Adopted")
    relate(campaign, bo, ann, "child of", note="At six", secret=False)
    assert campaign.record(ann.id).fields["relations"] == [
        {"other": bo.id, "note": "Adopted; At six", "type": "Parent"}
    ]
    assert "relations" not in campaign.record(bo.id).fields
    with pytest.raises(UserError, match="two different"):
        relate(campaign, ann, ann, "Ally")


def test_odd_rows_are_passed_over():
    rows = ["junk", {}, {"other": 4}, {"other": "A stranger", "type": 7, "mutual": "no"}]
    assert own_relations(load_sheet("note"), {"relations": rows}) == [Relation("", "A stranger", "7", row=2)]


def test_rivals_are_kept_in_their_own_field_and_count_in_the_rules(campaign):
    sun, moon, sea, war = (add(campaign, "deity", name) for name in ("Sun", "Moon", "Sea", "War"))
    relate(campaign, sun, moon, "Rival", note="The sky", secret=False)
    relate(campaign, sea, sun, "Rival", False)
    relate(campaign, sun, war, "Enemy")
    relate(campaign, sun, add(campaign, "character", "Ann"), "Rival")
    assert campaign.record(sun.id).fields["rivals"] == [{"deity": moon.id, "cause": "The sky"}]
    assert [god.name for god in standing.rivals(campaign, sun.id)] == ["Moon", "Sea"]
    assert [god.name for god in standing.rivals(campaign, moon.id)] == ["Sun"]


def test_a_patron_is_a_relation_that_only_its_field_changes(boar):
    hero = records.find(boar, "Kallisto")
    assert lines(boar, hero) == ["Worships Artemis"]
    with pytest.raises(UserError, match="Patron of Kallisto"), boar.edit("Remove") as edit:
        relations.remove(edit, relations.of(boar, hero.id)[0])


def test_two_rivals_keep_their_own_quarrels(boar):
    ion, clans = id_of(boar, "The Commonwealth of Ion"), id_of(boar, "The Treetop Clans")

    def rivalry(end):
        (found,) = (r for r in relations.of(boar, end) if r.far_end(end) in (ion, clans))
        return found

    with boar.edit("Change") as edit:
        relations.change(edit, rivalry(ion), ion, clans, "Rival of", True, "Timber", True)
    assert [(rivalry(end).note, rivalry(end).secret) for end in (ion, clans)] == [
        ("Timber", True),
        ("Every felled tree was a home", True),
    ]
    relations.toggle_stance(boar, ion, clans, "Enemy")
    assert (rivalry(ion).type, rivalry(ion).note) == ("Enemy", "Timber; Every felled tree was a home")
    assert not any("rivals" in boar.record(end).fields for end in (ion, clans))
    relations.toggle_stance(boar, clans, ion, "Enemy")
    assert clans not in {r.far_end(ion) for r in relations.of(boar, ion)}


def test_renaming_trashing_and_restoring(campaign, pair):
    ann, bo = pair
    relate(campaign, ann, bo, "Serves", secret=False)
    change(campaign, bo, name="Boris")
    assert lines(campaign, ann) == ["Serves Boris"]
    for trashed, left in ((ann, bo), (bo, ann)):
        change(campaign, trashed, trashed=True)
        assert lines(campaign, left) == []
        change(campaign, trashed, trashed=False)
        assert len(lines(campaign, left)) == 1


def test_a_copy_has_its_own_and_the_mutual_ones_and_a_template_is_nobody(campaign, pair):
    ann, bo = pair
    relate(campaign, ann, bo, "Serves")
    relate(campaign, bo, ann, "Friend", secret=False)
    relate(campaign, bo, ann, "Fears")
    before = lines(campaign, bo)
    template = templates.save_as(campaign, ann.id)
    assert lines(campaign, bo) == before
    assert lines(campaign, templates.use(campaign, template)) == ["Serves Bo (secret)"]
    assert lines(campaign, records.duplicate(campaign, ann.id)) == ["Friend of Bo", "Serves Bo (secret)"]


def test_merging_a_hidden_record_gives_nothing_away_and_repeats_nothing(campaign, pair):
    mayor, bo = pair
    killer, chart = add(campaign, "character", "The Killer"), add(campaign, "map", "Town", shared=True)
    change(campaign, chart, {"pins": [{"record": killer.id, "x": 1, "y": 1}]})
    for source, other, how in (
        (bo, killer, "Fears"),
        (killer, bo, "Loves"),
        (mayor, killer, "Enemy"),
        (bo, killer, "Serves"),
        (bo, mayor, "Serves"),
    ):
        relate(campaign, source, other, how, secret=False)
    merging.merge(campaign, killer.id, mayor.id)
    assert lines(campaign, mayor) == ["Feared by Bo (secret)", "Loves Bo (secret)", "Served by Bo"]
    assert [len(campaign.record(end.id).fields["relations"]) for end in pair] == [1, 2]
    assert campaign.record(chart.id).fields["pins"] == [{"record": mayor.id, "x": 1, "y": 1, "secret": True}]


def test_a_web_reaches_as_far_as_asked_along_the_types_shown(boar, monkeypatch):
    def names(*choice):
        return {node.title for node in relation_graph.build_graph(boar, GraphOptions(*choice)).nodes}

    theron = id_of(boar, "Theron")
    assert names(theron, 1) == {"Theron", "Hermes", "Lykon the Quiet"}
    assert names(theron, 2) == names(theron, 1) | {"Athena", "Helios", "Olympians"}
    assert names(theron, 3, frozenset(["Friend", "Member"])) == {"Theron", "Hermes"}
    assert names("nation", 0) == {"The Commonwealth of Ion", "The Treetop Clans"}
    assert names("nation", 1) - names("nation", 0) == {
        "Selene",
        "Children of the Forest",
        "Eldest of the Canopy",
    }
    monkeypatch.setattr(relation_graph, "MOST_NODES", 3)
    assert (names(theron, 2), relation_graph.build_graph(boar, GraphOptions(theron, 2)).left_out) == (
        {"Theron", "Hermes", "Lykon the Quiet"},
        3,
    )


@given(
    st.sets(
        st.tuples(*[st.sampled_from("abcdefghijkl")] * 2).filter(lambda link: link[0] < link[1]), min_size=1
    )
)
def test_a_layout_is_repeatable_and_keeps_records_apart(links):
    places = lay_out(sorted(links))
    assert places == lay_out(sorted(links))
    assert places.keys() == {end for link in links for end in link}
    assert min(math.dist(*two) for two in combinations(places.values(), 2)) > 44
