import gc
import re

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.model.records import Record
from pantheon_desktop.printing.jobs.catalogue import PrintRequest
from pantheon_desktop.printing.jobs.run import gather, make_pdfs
from tests.helpers import add, change, pages_of, printed, text_of
from tests.printing.proofs import bookmarks_of, links_of


def test_an_adventure_brings_what_it_uses_and_every_reference_leads_to_its_page(boar):
    pdf = printed(boar, records.find(boar, "The Ionian Boar"), layout="book", for_gm=True).pdf
    cover, contents, *body, index = pages = pages_of(pdf)
    marks = bookmarks_of(pdf)
    page_of = {title: page for title, _, page in marks}
    assert [title for title, level, _ in marks[3:7] if level] == [
        "1 Selinus",
        "2 The forest",
        "3 The mountain",
        "4 The lair and home",
    ]
    assert {
        "Arges",
        "The Moon Sickle",
        "Faces on the quay",
        "Map of Ion",
    } <= page_of.keys() and "Hermes" not in page_of
    assert "An adventure" in cover and "READ ALOUD You wake on deck" in body[0]
    for title, level, page in marks[2:]:
        assert f"{title} {page}" in contents and title in pages[page - 1]
        assert not level or f"{title} {page}" in index
    cited = [
        (words, page)
        for number in range(3, len(pages))
        for words, page in links_of(pdf, number)
        if "(p." in words
    ]
    assert len(cited) > 50 and all(f"(p. {page})" in words for words, page in cited)
    assert (f"Arges (p. {page_of['Arges']})", page_of["Arges"]) in cited


def test_the_index_lists_mentions_and_for_the_gm_aliases(campaign):
    change(campaign, add(campaign, "place", "The Zenith", shared=True), aliases=("Apex",))
    filler = "Words go on. " * 900
    for name, mention in (("A", "[[The Zenith]]"), ("B", "> [!secret]\n> [[The Zenith]]"), ("C", "[[Apex]]")):
        add(campaign, "note", name, f"{mention}\n\n{filler}", shared=True)
    gms, theirs = (pages_of(printed(campaign, layout="book", for_gm=gm).pdf) for gm in (True, False))
    mentions = [number for number, page in enumerate(gms, 1) if "(p. 3)" in page]
    assert len(mentions) == 3 and "Apex, see The Zenith 3" in gms[-1]
    assert re.search(rf"Z The Zenith 3, {mentions[1]}, {mentions[2]} {len(gms)} ", gms[-1])
    assert f"Z The Zenith 3 {len(theirs)} " in theirs[-1] and "Apex" not in theirs[-1]
    assert "Notes" in gms[3]  # its running head


def test_a_gazetteer_puts_places_under_their_nations(boar):
    pdf = printed(boar, *boar.read.records(["nation"]), layout="book", for_gm=True).pdf
    outline = [(title, level) for title, level, _ in bookmarks_of(pdf)]
    assert outline[2:7] == [
        ("The Commonwealth of Ion", 0),
        ("Selinus", 1),
        ("Temple of Selene", 1),
        ("The Treetop Clans", 0),
        ("The Forest of Ion", 1),
    ]
    assert "A gazetteer" in pages_of(pdf)[0]


def test_events_stand_in_order_of_their_dates(campaign):
    for name, date in (("Armistice", "3 March 412"), ("Battle", "9 December 98"), ("Coming soon", None)):
        add(campaign, "event", name, shared=True, date=date)
    pdf = printed(campaign, layout="book").pdf
    assert [title for title, level, _ in bookmarks_of(pdf) if level] == ["Battle", "Armistice", "Coming soon"]
    assert "Date 9 December 98" in text_of(pdf)


def test_a_players_adventure_does_not_follow_links_in_its_secrets(campaign):
    add(campaign, "character", "Butler", shared=True)
    add(campaign, "place", "Manor", shared=True)
    quest = add(campaign, "adventure", "Murder", "At the [[Manor]].", shared=True)
    before = printed(campaign, quest, layout="book").pdf
    change(
        campaign,
        quest,
        {"clues": [{"name": "[[Butler]]"}]},
        body=quest.body + "\n\n> [!secret]\n> [[Butler]] did it.",
    )
    change(campaign, add(campaign, "scene", "Confession"), parent=quest.id)
    assert printed(campaign, quest, layout="book").pdf == before and "Manor (p. 3)" in text_of(before)
    assert "Butler (p." in text_of(printed(campaign, quest, layout="book", for_gm=True).pdf)


def test_what_is_not_shared_is_counted_for_a_whole_book_and_named_for_a_chosen_adventure(campaign):
    quest = add(campaign, "adventure", "Murder", shared=True)
    for number in range(1, 11):
        change(campaign, add(campaign, "scene", f"Act {number}", shared=False), parent=quest.id)
    (whole,), (chosen,) = (
        make_pdfs(campaign, PrintRequest("book", ids)).notes for ids in (None, (quest.id,))
    )
    assert (
        whole == "Left out because they are not shared: Act 1, Act 2, Act 3, Act 4, Act 5, Act 6 and 4 more."
    )
    assert chosen.endswith("Act 6, Act 7, Act 8, Act 9 and Act 10.")


@pytest.mark.parametrize("for_gm", [True, False])
def test_the_records_are_let_go_before_a_book_is_set_though_collection_is_off(campaign, for_gm):
    def held():
        return {id(one) for one in gc.get_objects() if isinstance(one, Record) and one.kind == "place"}

    for number in range(5):
        add(campaign, "place", f"Port {number}", "Near [[Port 1]].", shared=True, type="Harbour")
    before = held()
    contents = gather(campaign, PrintRequest("book", for_gm=for_gm))
    assert not gc.isenabled() and contents.files and len(held() - before) == 0
