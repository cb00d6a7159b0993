import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantheon_desktop.campaign import records, relations
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.live import list_source, live_lines, query_in
from pantheon_desktop.markup.query import (
    Condition,
    Group,
    Not,
    Query,
    QueryColumn,
    QueryError,
    SortKey,
    This,
    parse_query,
    write_query,
)
from pantheon_desktop.markup.secrets import without_secrets
from tests.helpers import add, change


@pytest.fixture
def town(campaign):
    boba = add(campaign, "place", "Boba", type="Town")
    guild = add(campaign, "faction", "Net Menders")
    ann = add(campaign, "character", "Ann", "Sells eels.", location=["[[Boba]]"], level=5, job="Fish wife")
    add(campaign, "character", "Bo", location="[[Boba]]", level="12", condition=["Dead", "Cursed"])
    add(
        campaign,
        "character",
        "Cy",
        "Came from [[Boba]].",
        location="Far Boba",
        level=2,
        job="Émissary",
        team=guild.id,
    )
    change(campaign, ann, tags=("npc/drow",), parent=boba.id)
    with campaign.edit("Join") as edit:
        relations.add(edit, ann.id, guild.id, "Member", secret=False)
    return campaign


def names(campaign, query):
    return " ".join(entry.name for entry in campaign.read.search.everything(query))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ('kind:character location:Boba -condition:dead "level>3"', "Ann"),
        ("location:boba", "Ann Bo Cy"),
        ("location=boba", "Ann Bo"),
        ("location:[[Boba]]", "Ann Bo"),
        ("level>=5", "Ann Bo"),
        ("level < 5", "Cy"),
        ("level:2", "Cy"),
        ("level!=2 kind:char", "Ann Bo"),
        ("has:level sort:-level limit:2", "Bo Ann"),
        ("job:emissary|wife", "Ann Cy"),
        ('job:"fish wife" eel', "Ann"),
        ("job~ish", "Ann"),
        ("(level>9 OR job:fish) -cursed", "Ann"),
        ("kind:character -has:job", "Bo"),
        ("tag:npc", "Ann"),
        ("tag=npc", ""),
        ("location:this", ""),
        ("inside:Boba", "Ann"),
        ("links:Boba kind:character", "Ann Bo Cy"),
        ("linkedfrom:Cy", "Boba Net Menders"),
        ('faction:"Net Menders"', "Ann Cy"),
        ("kind:place kind:faction", "Boba Net Menders"),
        ("job:x');DROP", ""),
    ],
)
def test_a_query_finds(town, query, found):
    assert names(town, query) == found


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("kind:place (level>3", "character 12.*never closed"),
        ("eel level>", "character 5.*a value must follow"),
        ("kind:character levle>3", "character 16.*no record has a field called “levle”"),
        ('"levle>3"', "character 1,.*“levle”"),
        ("strength>many", "character 1,.*a number"),
        ("level:[[Boba", "character 7.*never closed"),
        ("level:3 OR", "character 9.*both sides"),
        ("limit:few", "character 7.*number of rows"),
    ],
)
def test_a_bad_query_says_where_it_is_wrong(town, query, message):
    with pytest.raises(QueryError, match=message):
        names(town, query)


def test_a_tables_filter_takes_the_same_queries(town):
    found = town.read.table("character", "location:boba -condition:dead", "level", True)
    assert found == [records.find(town, name).id for name in ("Ann", "Cy")]


def test_a_colon_or_a_bracket_among_plain_words_is_only_punctuation(campaign):
    add(campaign, "note", "Act 1:Arrival (draft")
    assert (
        names(campaign, "act 1:arrival (draft") == names(campaign, "Act: arrival") == "Act 1:Arrival (draft"
    )


texts = st.text('ab "%[]!|\\(),=:-#^`<é', min_size=1, max_size=6) | st.sampled_from(
    ["this", "OR", "sort", "%%"]
)
values = texts | st.sampled_from(["", This(), This("home"), Link("The Mask"), Link("Ion", "0123456789")])
conditions = st.builds(
    Condition, texts, st.sampled_from(":=~"), st.lists(values, min_size=1, max_size=3).map(tuple)
)
simple = conditions | st.builds(Not, conditions)
terms = simple | st.builds(Group, st.tuples(simple, simple), st.just(True))


@settings(max_examples=150)
@given(st.lists(terms, max_size=3), texts, texts, st.integers(0, 9))
def test_a_written_query_reads_back_and_no_part_of_it_reaches_players(found, field, words, limit):
    query = Query(tuple(found), (SortKey(field, True),), limit, (QueryColumn(field, words),), words)
    (line,) = live_lines(text := f"Before\n{list_source(write_query(query))}\nAfter")
    assert parse_query(query_in(line.source)) == query
    assert without_secrets(text) == "Before\nAfter"


def test_someone_whom_two_factions_list_is_a_member_of_each(campaign):
    ann, bo = add(campaign, "character", "Ann"), add(campaign, "character", "Bo", "Fears the [[Eels]].")
    add(campaign, "faction", "Eels", members=[{"who": ann.id}])
    add(campaign, "faction", "Owls", members=[{"who": ann.id}, {"who": bo.id}])
    assert campaign.read.table("character", "faction:[[Eels]]") == [ann.id]
    assert campaign.read.table("character", "faction:[[Owls]]") == [ann.id, bo.id]
    assert campaign.read.table("character", "faction:[[Owls]] -faction:[[Eels]]") == [bo.id]
