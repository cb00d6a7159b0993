from random import Random

import pytest

from pantheon_desktop.audience.views import gm_view, player_view
from pantheon_desktop.campaign import merging, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.filling import fill_for
from pantheon_desktop.campaign.live.lists import ListRun, run_list
from pantheon_desktop.campaign.live.saved_views import SavedView, save_view, views_of
from pantheon_desktop.campaign.live.unknown_fields import players_warning
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.markup.live import filled, list_source
from pantheon_desktop.markup.query import parse_query
from pantheon_desktop.store.past import PastStore
from tests.helpers import add, change, printed, text_of


def blocks(campaign, record, for_gm):
    view = (gm_view if for_gm else player_view)(
        campaign.record(record.id), campaign.read, fill=fill_for(campaign, for_gm)
    )
    return parse_blocks(view.body)


def shown(campaign, record, for_gm=True):
    """Each paragraph, bullet or row, with its cells joined."""
    return [
        "|".join("".join(span.text for span in cell) for cell in block.cells or [block.spans])
        for block in blocks(campaign, record, for_gm)
    ]


def holding(campaign, query, shared=True):
    return add(campaign, "note", "Index", list_source(query), shared=shared)


@pytest.fixture
def realm(campaign):
    nation = add(campaign, "nation", "Ys", shared=True)
    add(campaign, "place", "Boba", shared=True, nation=nation.id, type="Town", rumour="*a* | b %%c")
    add(campaign, "place", "Lair", shared=False, nation=nation.id, type="Ruin")
    return nation


def test_a_list_keeps_itself_current_for_each_audience(campaign, realm):
    change(
        campaign,
        realm,
        body=f"Above\n{list_source('nation:this heading:Places show:type,rumour,house')}\nBelow",
    )
    assert shown(campaign, realm) == [
        *("Above", "Places", "Name|Type|Rumour"),
        *("Boba|Town|*a* | b %%c", "Lair|Ruin|", "Below"),
    ]
    assert shown(campaign, realm, False) == ["Above", "Places", "Name|Type", "Boba|Town", "Below"]
    change(campaign, records.find(campaign, "Boba"), {"type": "Port"})
    assert "Boba|Port" in shown(campaign, realm, False)
    change(campaign, records.find(campaign, "Boba"), shared=False)
    assert shown(campaign, realm, False) == ["Above", "Below"]
    campaign.undo()
    assert "Boba Port" in text_of(printed(campaign, realm).pdf)
    assert "Lair Ruin" in text_of(printed(campaign, realm, for_gm=True).pdf)


@pytest.mark.parametrize(
    "query", ["has:rumour", "tag:cult", "hideout", "aliases:den", "inside:[[Lair]]", "links:Lair"]
)
def test_players_cannot_tell_who_passes_a_secret_test(campaign, realm, query):
    lair, boba = records.find(campaign, "Lair"), records.find(campaign, "Boba")
    change(
        campaign,
        boba,
        tags=("cult",),
        aliases=("Den",),
        parent=lair.id,
        body="> [!secret]\n> A hideout, [[Lair]].",
    )
    note = holding(campaign, f"kind:place {query}")
    assert (shown(campaign, note), shown(campaign, note, False)) == (["Boba"], [])


def test_a_list_for_players_can_ask_about_the_open_part_of_texts(campaign, realm):
    boba = change(campaign, records.find(campaign, "Boba"), body="Eels, from [[Ys]].")
    assert shown(campaign, holding(campaign, "type:town"), False) == ["Boba"]
    assert shown(campaign, holding(campaign, "eels -kind:note"), False) == ["Boba"]
    change(campaign, boba, body=f"{boba.body}\n\n{list_source('linkedfrom:this')}")
    assert shown(campaign, boba, False) == ["Eels, from Ys.", "Ys"]


def test_players_do_not_get_a_secret_order(campaign):
    for name, rank in (("A", 2), ("B", 1)):
        add(campaign, "place", name, shared=True, rank=rank)
    note = holding(campaign, "kind:place sort:rank limit:1")
    assert (shown(campaign, note), shown(campaign, note, False)) == (["B"], ["A"])


def test_an_alias_in_a_list_or_an_embed_tells_players_nothing(campaign, realm):
    change(campaign, realm, aliases=("The Enemy",), body="Drowned.")
    note = add(
        campaign, "note", "Index", f"{list_source('nation:[[The Enemy]]')}\n![[The Enemy]]", shared=True
    )
    assert (shown(campaign, note), shown(campaign, note, False)) == (["Boba", "Lair", "Drowned."], [])


def test_lists_embeds_and_views_follow_renames_and_merges(campaign, realm):
    change(campaign, realm, body="Drowned.")
    note = add(campaign, "note", "Index", f"{list_source('nation:[[Ys]]')}\n![[Ys]]", shared=True)
    save_view(campaign, SavedView("place", "Ours", "nation:[[Ys]]"))
    change(campaign, realm, name="Keris")
    assert shown(campaign, note, False) == ["Boba", "Drowned."]
    merging.merge(campaign, realm.id, add(campaign, "nation", "Lyonesse", shared=True).id)
    assert shown(campaign, note)[:2] == ["Boba", "Lair"] and "Drowned." in shown(campaign, note)
    assert len(campaign.read.table("place", views_of(campaign, "place")[0].filter)) == 2


@pytest.mark.parametrize(
    "around", ["> [!secret]\n> {}", "> [!secret]\n{}", "%% Later\n{}\n%%", "<!--\n{}\n-->"]
)
@pytest.mark.parametrize("line", [list_source("kind:place"), "![[Ys]]"])
def test_what_stands_in_a_secret_or_a_comment_is_not_shown_to_players(campaign, realm, around, line):
    change(campaign, realm, body="One.\n\nTwo.")
    note = add(campaign, "note", "Index", f"{around.format(line)}\n\nOpen.", shared=True)
    assert shown(campaign, note, False) == ["Open."]
    if "secret" in around:
        assert [block.callout for block in blocks(campaign, note, True)][-3:] == ["secret", "secret", ""]


def test_an_embed_shows_a_text_or_a_part_under_its_own_secrecy(campaign):
    text = (
        "Start.\n\n## Docks\nTar.\n\n> [!secret]\n> Smugglers.\n\n### Pier\nRot. ^rot\n\n## Hill\nGoats.\n\n"
    )
    port = add(campaign, "place", "Port", text + "> [!secret]\n> ## Crypt\n> Bones.", shared=True)
    parts = "![[Port#docks]]\n\n![[Port#Crypt]]\n\n![[Port#^rot]]\n\n![[Port#Moon]]\n\n![[Nowhere]]"
    note = add(campaign, "note", "Index", parts, shared=True)
    assert [line.strip() for line in shown(campaign, note, False)] == [
        "Docks",
        "Tar.",
        "Pier",
        "Rot.",
        "Pier",
        "Rot.",
    ]
    for_gm = " ".join(shown(campaign, note))
    assert all(
        words in for_gm for words in ("Smugglers", "Bones", "no part called “Moon”", "called “Nowhere”")
    )
    assert "Goats" not in for_gm
    change(campaign, port, shared=False)
    assert shown(campaign, note, False) == []


def test_an_embed_cannot_bring_a_hidden_footnote_into_the_open(campaign):
    add(campaign, "note", "Other", "Cited.[^1]", shared=True)
    note = add(
        campaign, "note", "Index", "![[Other]]\n\n> [!secret]\n> So.[^1]\n\n[^1]: Poison.", shared=True
    )
    assert "Poison" not in " ".join(shown(campaign, note, False))


def test_a_circle_of_embeds_ends_with_a_message_and_a_flood_is_cut_short(campaign):
    first = add(campaign, "note", "A", "One.\n![[B]]", shared=True)
    add(campaign, "note", "B", "Two.\n![[A]]", shared=True)
    assert shown(campaign, first)[:2] == shown(campaign, first, False) == ["One.", "Two."]
    assert "circle" in shown(campaign, first)[2]
    flood = [add(campaign, "note", f"N{at}", "Drop.\n" + f"![[N{at + 1}]]\n" * 9) for at in range(9)]
    assert "too much" in " ".join(lines := shown(campaign, flood[0])) and len(lines) < 2000


def test_a_list_in_the_past_shows_the_records_as_they_were(campaign, realm):
    change(campaign, realm, body=list_source("nation:this"))
    position = campaign.journal.position()
    add(campaign, "place", "New", nation=realm.id)
    with Campaign(PastStore(campaign.read, position), is_copy=True) as past:
        assert (shown(past, realm), shown(past, realm, False)) == (["Boba", "Lair"], ["Boba"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a\n\n## Folk\n\nLIST\n\nLIST\n\n## Next\nb", "a\n\n## Next\nb"),
        ("# All\n## Folk\nLIST\n## Foes\nLIST", ""),
        ("## Folk\nLIST\n### Old\nb", "## Folk\n\n### Old\nb"),
        ("## Folk\nFew.\nLIST\nb", "## Folk\nFew.\n\nb"),
        ("## Blank\n## Folk\nb\n\nLIST", "## Blank\n## Folk\nb"),
    ],
)
def test_an_empty_list_takes_its_bare_heading_along(text, left):
    assert filled(text.replace("LIST", "%%live-list tag:x %%"), lambda _: "") == left


@pytest.mark.parametrize(
    ("query", "unknown"),
    [
        ("tag:npc home:Ys", "Home or Tags"),
        ("-has:secret_plan kind:place", "Secret Plan"),
        ("type:town Ys", ""),
    ],
)
def test_the_gm_is_told_which_rules_players_cannot_use(campaign, query, unknown):
    change(campaign, add(campaign, "place", "Ys", type="Town", home="Ys"), tags=("npc",))
    with ListRun(campaign.read) as run:
        warning = players_warning(run, parse_query(query))
    assert warning == (unknown and f"Players cannot see {unknown}, so their list differs or is empty.")


def test_a_list_goes_by_real_names_and_titles_an_imported_field_by_its_own_key(campaign):
    add(campaign, "session", "Zebras", number=1, home="Ys")
    add(campaign, "session", "Arrival", number=2, home="Ys")
    add(campaign, "place", "Mill", home="Ys")
    with ListRun(campaign.read) as run:
        result = run_list(run, parse_query("has:home show:home sort:-name"))
    assert [row[0].partition("^")[0] for row in result.rows] == ["[[Zebras", "[[Mill", "[[Arrival"]
    assert result.titles == ("Name", "Home")


@pytest.mark.parametrize("for_gm", [True, False])
def test_lists_that_share_look_ups_show_what_each_would_alone(campaign, for_gm):
    chance = Random(7)
    nations = [add(campaign, "nation", name, shared=True) for name in ("Ys", "Mu", "")]
    for at in range(12):
        nation, shared = chance.choice(nations), chance.random() < 0.7
        add(
            campaign,
            "place",
            f"Town {at}",
            f"Near [[{chance.choice(['Ys', 'Mu'])}]].",
            shared=shared,
            nation=nation.id,
        )
    terms = [
        "nation:this",
        "nation:[[Mu]]",
        "links:this",
        "ruler:this",
        "team:this",
        "kind:nation",
        "has:nation",
    ]
    together, seen = fill_for(campaign, for_gm), set()
    for holder in chance.choices(nations, k=8):
        for _ in range(15):
            chosen = [
                chance.choice(["", "", "-"]) + term for term in chance.sample(terms, chance.randint(1, 2))
            ]
            source = list_source(chance.choice([" ", " OR "]).join(chosen) + " show:nation")
            seen.add(text := together(holder, source))
            assert text == fill_for(campaign, for_gm)(holder, source), source
    assert "" in seen and len(seen) > 8


def test_a_column_shows_a_date_once_though_an_import_kept_it_in_two_fields(campaign):
    add(campaign, "event", "Flood", date="412", startdate="Spring of 412")
    add(campaign, "event", "Fire", date="413")
    rows = shown(campaign, holding(campaign, "kind:event show:startdate,date"))
    assert rows[1:] == ["Fire|413|413", "Flood|Spring of 412|412"]
