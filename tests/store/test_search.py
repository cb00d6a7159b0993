import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pantheon_desktop.campaign import search
from pantheon_desktop.markup.mentions import snippet
from pantheon_desktop.markup.query import QueryError
from tests.helpers import add, change


def found(campaign, query):
    return [entry.name for entry in campaign.read.search.everything(query)]


@pytest.fixture
def library(campaign):
    add(campaign, "note", "Thunder", "Zeus's eagle, and the storm-god, left the door open.")
    change(
        campaign, add(campaign, "deity", "Ζεύς", domains=["Lightning"]), aliases=("Zeus",), tags=("Old Gods",)
    )
    add(campaign, "note", "North", "The Æsir keep İstanbul's Straße. שָׁלוֹם")
    add(campaign, "place", "Palace", "彼女は月の宮殿に住む, by an open door")
    return campaign


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("ζευς", ["Ζεύς"]),
        ("ΖΕΥΣ", ["Ζεύς"]),
        ("aesir", ["North"]),
        ("istanbul strasse", ["North"]),
        ("שלום", ["North"]),
        ("zeus's", ["Thunder"]),
        ("zeus’s", ["Thunder"]),
        ("storm-god", ["Thunder"]),
        ('"open do', ["Palace"]),
        ('"door open"', ["Thunder"]),
        ("AND", ["Thunder"]),
        ("月", ["Palace"]),
        ("宮殿", ["Palace"]),
        ("zeus", ["Ζεύς", "Thunder"]),
        ("lightn", ["Ζεύς"]),
        ("thudner", ["Thunder"]),
        ("open kind:place", ["Palace"]),
        ("KIND:gods", ["Ζεύς"]),
        ('tag:"old gods"', ["Ζεύς"]),
        ("tag:old", []),
        ("kind:dragon open", []),
    ],
)
def test_queries(library, query, names):
    assert found(library, query) == names


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("obrien", ["O’Brien", "Tale"]),
        ("o'brien", ["O’Brien", "Tale"]),
        ("dourden", ["Tale"]),
        ("halfelf", ["Tale"]),
        ("half-orc", ["Blackwater"]),
        ("1000", ["Tale"]),
        ("2,500", ["Blackwater"]),
        ('"a half-elf owes"', ["Tale"]),
        ("tag:npc", ["O’Brien"]),
        ("tag:np", []),
        ("tag:npc/drow", ["O’Brien"]),
        ("water", ["Waterdeep", "Blackwater", "Tale"]),
    ],
)
def test_marks_inside_a_word_and_the_middle_of_a_name_are_no_obstacle(campaign, query, names):
    change(campaign, add(campaign, "character", "O’Brien"), tags=("npc/drow",))
    add(campaign, "note", "Tale", "Do'Urden, a half-elf owes O’Brien 1,000 cups of water.")
    add(campaign, "place", "Blackwater", "A halforc has 2500 eels.")
    add(campaign, "place", "Waterdeep")
    assert found(campaign, query) == names


def test_a_table_filters_as_search_does_and_sorts_text_as_names_sort(campaign):
    ranks = ["Élite", "Tier 2", "tier 3", "Tier 10", "Zealot"]
    made = [add(campaign, "creature", f"O’Brien {9 - at}", nature=rank).id for at, rank in enumerate(ranks)]
    unranked = add(campaign, "creature", "A stranger").id
    assert campaign.read.table("creature", "", "nature", False) == [*made, unranked]
    assert campaign.read.table("creature", "", "nature", True) == [*reversed(made), unranked]
    assert campaign.read.table("creature", "obrien", "nature", False) == made


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(
    st.lists(
        st.sampled_from([*'"*():^-+ _\0', "NEAR", "OR", "kind:", "tag:", "zeus", "\udcff"])
        | st.text(max_size=3)
    ).map("".join)
)
def test_any_query_runs_or_says_where_it_is_wrong(library, query):
    try:
        entries = library.read.search.everything(query)
    except QueryError as error:
        entries = []
        assert 0 <= error.at <= len(query)
    for entry in entries:
        assert isinstance(search.search_snippet(library, entry.id, query), str)
    assert len(library.read.search.names(query)) <= 4


def test_the_index_follows_edits_trash_and_undo(library):
    note = add(library, "note", "Fresh", "aardvark")
    change(library, note, body="badger")
    assert (found(library, "aardvark"), found(library, "badger"), found(library, "fersh")) == (
        [],
        ["Fresh"],
        ["Fresh"],
    )
    change(library, note, trashed=True)
    assert found(library, "badger") == []
    library.undo()
    library.undo()
    assert found(library, "aardvark") == ["Fresh"]


def test_a_name_outranks_any_number_of_mentions_and_what_refers_to_it_follows(boar):
    names = found(boar, "hermes")
    assert names[0] == "Hermes" and "Theron" in names


def test_a_snippet_shows_the_words_as_they_were_written(library):
    [north] = library.read.search.everything("aesir")
    assert search.search_snippet(library, north.id, "aesir").startswith("The Æsir keep")


@pytest.mark.parametrize("line", ["Press **Start** now", "- Press Start now", "> Press *Start* now"])
def test_a_snippet_drops_marks_and_keeps_spaces(line):
    assert snippet(line, ["start"]) == "Press Start now"
