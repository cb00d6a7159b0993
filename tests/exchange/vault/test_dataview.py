import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.live.texts import LiveTexts
from pantheon_desktop.exchange.pipeline.texts.dataview import revive
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.live import live_lines
from pantheon_desktop.markup.query import write_query
from pantheon_desktop.markup.secrets import covers, secret_spans
from pantheon_desktop.store.query.sql import QueryRun
from tests.exchange.sources import bring, bring_files, said, send
from tests.helpers import add, change, printed, text_of

FOLK = """> [!info]- Who lives here
> ```dataview
> TABLE without id file.link AS "Name", join(job, ", ") AS "Trade"
> FROM "World"
> WHERE econtains(location, this.file.link) AND contains(tags, "NPC") AND !contains(condition, "Dead")
> SORT job DESC, file.name ASC
"""
VAULT = {
    "World/Boba.md": f"## Folk\n{FOLK}\n## More\n```dataview\nLIST GROUP BY job\n```\n\n![[Ann]]\n\nSee ![[Bo]].\n"
    "\n## GM Notes\n```dataview\nLIST FROM #NPC\n```\n",
    "World/Ann.md": "---\ntags: [NPC]\nlocation: ['[[Boba]]']\njob: [Baker, Spy]\n---\nKind.",
    "World/Bo.md": "---\ntags: [NPC]\nlocation: '[[Boba]]'\ncondition: Dead\n---\n",
    "World/Cy.md": "---\ntags: [NPC]\nlocation: '[[World/Boba]]'\njob: Smith\n---\n",
    "Old/Di.md": "---\ntags: [NPC]\nlocation: '[[Boba]]'\n---\n",
}


@pytest.mark.parametrize(
    ("dataview", "ours"),
    [
        ("LIST FROM #a/b or -#c", "(tag:a/b OR -tag:c)"),
        (
            'list from "A B" and [[Ion]] where level >= 3 limit 5',
            'level>=3 folder:"A B" links:[[Ion]] limit:5',
        ),
        ("LIST FROM outgoing([[]]) WHERE home", "has:home linkedfrom:this"),
        ("TABLE a, link(b[0]) AS Two WHERE x = this.x SORT a DESC", "x=this.x show:a,b.first=Two sort:-a"),
        ("TABLE played AS PlayedOn WHERE a", 'has:a show:played="Played On"'),
        ('LIST WHERE a = 1 OR b != "c" AND icontains(d, "e")', "(a=1 OR -b=c) d:e"),
        ("LIST WHERE contains(file.outlinks, this.file.link)", "links:this"),
    ],
)
def test_a_query_is_translated(dataview, ours):
    assert write_query(revive(dataview).query) == ours


@pytest.mark.parametrize(
    ("dataview", "why"),
    [
        ("TASK", "neither"),
        ("LIST FLATTEN a", "FLATTEN"),
        ("LIST WHERE date(today) - file.mtime < 3", "“-”"),
        ("LIST WHERE (a", "ends too soon"),
        ("LIST WHERE " + "!" * 99, "too deep"),
    ],
)
def test_what_cannot_be_translated_says_why(dataview, why):
    assert revive(dataview).query is None and why in revive(dataview).remark


def test_a_vaults_queries_and_embeds_arrive_alive_and_go_back_as_they_were(campaign):
    report = bring_files(campaign, VAULT)
    boba = records.find(campaign, "Boba")
    folk, embed, secret = live_lines(boba.body)

    def rows():
        return plain_words(LiveTexts(campaign.read).contents(boba, folk.source)).split("\n")

    assert rows() == [
        *("#### Who lives here", "", "| Name | Trade |", "| --- | --- |"),
        *("| Cy | Smith |", "| Ann | Baker, Spy |"),
    ]
    assert embed.source == "![[Ann]]" and "See [[Bo]]." in boba.body and boba.body.startswith("## Folk")
    assert [covers(secret_spans(boba.body), line.start) for line in (folk, secret)] == [False, True]
    assert "GROUP BY" in str(said(report))
    change(campaign, add(campaign, "character", "New", location="[[Boba]]"), tags=("NPC",))
    assert rows()[-1] == "| New |  |"
    note = next((vault := send(campaign, "markdown")).rglob("Boba.md"))
    assert f"%%plugin%%\n{FOLK}%%/plugin%%" in note.read_text("utf-8")
    note.write_text(note.read_text("utf-8") + "\n\nMore `words`.", "utf-8")
    bring(campaign, vault)
    assert "More" in (body := campaign.record(boba.id).body)[-20:] and len([*live_lines(body)]) == 3


def test_a_players_copy_with_a_list_filled_in_takes_nothing_away_when_it_comes_back(campaign):
    add(campaign, "place", "Boba", shared=True)
    body = "Towns:\n\n%%live-list kind:place %%\n\n> [!secret]\n> Doomed."
    note = add(campaign, "note", "Index", body, shared=True)
    copy = send(campaign, "markdown", players=True)
    assert "- [[Boba]]" in next(copy.rglob("Index.md")).read_text("utf-8")
    assert bring(campaign, copy, on_clash="replace").count("kept") == 0
    assert campaign.record(note.id).body == body


def test_inline_fields_are_other_fields_that_a_list_can_ask_for(campaign):
    odo = (
        "Job:: cook\n- **Rank**:: 3\nHe is [mood:: sour] (home:: [[Ys]]).\n\n> [!secret]\n> Player:: a spy\n"
    )
    files = {
        "NPCs/Odo.md": f"---\nage: 40\n---\n{odo}\nAge:: 2\n\n```\ncode:: no\n```\nstd::vector",
        "Ys.md": "```dataview\nTABLE job, mood WHERE home = this.file.link AND rank > 2\n```",
    }
    bring_files(campaign, files)
    found, town = records.find(campaign, "Odo"), records.find(campaign, "Ys")
    assert found.body.startswith(odo)
    assert found.fields == {
        "age": "40",
        "folder": "NPCs",
        "job": "cook",
        "rank": 3,
        "mood": "sour",
        "home": "[[Ys]]",
        "other_player": "a spy",
    }
    (line,) = live_lines(town.body)
    assert "| Odo | cook | sour |" in plain_words(LiveTexts(campaign.read).contents(town, line.source))


def test_a_comment_in_other_code_is_no_title_for_a_list(campaign):
    text = "> [!info] Near\n> ```leaflet\n> ### bounds\n> ```\n> ```dataview\n> LIST FROM #a\n> ```\n"
    bring_files(campaign, {"Ys.md": text})
    assert "heading:Near " in records.find(campaign, "Ys").body


def test_each_note_may_have_its_own_word_for_a_field(campaign):
    values = {
        "NPCs/Ann": "faction: '[[Eels]]'",
        "NPCs/Bo": "organisation: '[[Eels]]'",
        "NPCs/Cy": "affiliation: [Eels]\nfaction: '[[Owls]]'",
        "Factions/Eels": "",
        "Factions/Owls": "",
        "Places/Ys": "settlementtype: Town",
        "Places/Inn": "poitype: Inn",
        "Places/Mill": "poitype: Shop\ntype: Mill",
    }
    bring_files(campaign, {f"{name}.md": f"---\n{text}\n---\n" for name, text in values.items()})
    eels, owls = (records.find(campaign, name).id for name in ("Eels", "Owls"))
    members = [records.find(campaign, name).fields["organization"] for name in ("Ann", "Bo", "Cy")]
    assert members == [[eels], [eels], [eels, owls]]
    places = [records.find(campaign, name).fields for name in ("Ys", "Inn", "Mill")]
    assert [fields["type"] for fields in places] == ["Town", "Inn", "Mill"] and places[2]["poitype"] == "Shop"


def test_game_sessions_are_listed_as_they_were_played(campaign):
    notes = {"Zebras": "session: 1", "Session 10": "", "Arrival": "session: 2", "Bats": "sessiondate: 2020-02-01",
             "Crows": "sessiondate: 2020-01-01"}  # fmt: skip
    bring_files(
        campaign, {f"{n}.md": f"---\ntags: [SessionNote]\n{text}\n---\nPlayed." for n, text in notes.items()}
    )
    listed = [entry.name for entry in campaign.read.summaries(["session"])]
    assert listed == ["Zebras", "Arrival", "Session 10", "Crows", "Bats"]


@pytest.mark.parametrize("asked", ["homeRegion", "homeregion", "HOMEREGION", "home_region", "HomeRegion"])
@pytest.mark.parametrize("title", ["homeRegion", "homeregion", "Home Region", "home-region"])
def test_a_property_is_found_however_its_words_are_joined(campaign, title, asked):
    files = {
        "Ann.md": f"---\n{title}: '[[Vale]]'\n---\n",
        "Bo.md": f"---\n{title}: Moor\n---\n",
        "Vale.md": f"```dataview\nTABLE {asked} WHERE {asked} = this.file.link\n```",
    }
    bring_files(campaign, files)
    vale = records.find(campaign, "Vale")
    (line,) = live_lines(vale.body)
    assert plain_words(LiveTexts(campaign.read).contents(vale, line.source)).endswith("- |\n| Ann | Vale |")
    with QueryRun(campaign.read) as run:
        query, doubt = run.parse(f"{asked}:moor")
        assert not doubt and run.ids(run.where(query.terms)) == [records.find(campaign, "Bo").id]


def test_a_property_keeps_where_its_words_meet_through_print_and_export(campaign):
    files = {"Ann.md": "---\nhomeRegion: Vale\n---\nKind."}
    bring_files(campaign, files)
    assert "Home Region Vale" in text_of(printed(campaign, layout="book", for_gm=True).pdf)
    change(campaign, records.find(campaign, "Ann"), {"home_region": "Moor"})
    bring_files(campaign, files)
    bring(campaign, send(campaign, "markdown"))
    assert records.find(campaign, "Ann").fields == {"home_region": "Moor"}
