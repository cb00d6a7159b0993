"""Lines, tables, the ends of chapters, letters and booklets."""

import pickle
import re
from itertools import dropwhile, takewhile

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.campaign import records
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.progress import ignore_progress
from pantheon_desktop.printing.jobs.catalogue import PrintRequest
from pantheon_desktop.printing.jobs.run import gather, typeset
from pantheon_desktop.printing.layouts.blocks import Prose
from pantheon_desktop.printing.pdf import books, columns
from pantheon_desktop.printing.pdf.folding import booklet_order
from pantheon_desktop.printing.pdf.fonts import BOLD, SERIF
from pantheon_desktop.printing.pdf.prose import prose
from pantheon_desktop.printing.pdf.shaping import Style, width_of
from pantheon_desktop.printing.pdf.spans import IN_COLUMNS
from pantheon_desktop.printing.pdf.strips import Strip, height_of
from pantheon_desktop.printing.pdf.wrapping import wrap
from tests.audience.outputs import markers_in
from tests.helpers import add, change, pages_of, printed, text_of
from tests.printing.proofs import assert_tidy, bookmarks_of, links_of

PLAIN, HEAVY = Style(SERIF, 10), Style(BOLD, 10)
WORDS = ["the ", "of ", "extraordinary ", "Agamemnon ", "half-remembered ", "x" * 45, " ", "\n", "’s "]


def lines_of(text, width):
    return ["".join(words for words, _ in line.runs) for line in wrap([(text, PLAIN)], width, True)]


def book(campaign, *chosen, **options):
    return printed(campaign, *chosen, layout="book", for_gm=True, **options).pdf


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([PLAIN, HEAVY]))), st.integers(20, 200))
def test_wrapping_loses_no_letter_and_overruns_no_line(runs, width):
    lines = wrap(runs, width, hyphenate=True)
    before, after = ("".join(text for text, _ in own) for own in (runs, [r for x in lines for r in x.runs]))
    assert re.sub(r"[\s-]", "", before) == re.sub(r"[\s-]", "", after)
    assert all(sum(width_of(*run) for run in line.runs) <= width + 0.5 for line in lines)


def test_english_is_hyphenated_but_names_and_other_languages_are_not():
    assert lines_of("the most extraordinary day", 75) == ["the most extraordi-", "nary day"]
    assert lines_of("the most Extraordinary day", 75)[0] == "the most"
    assert lines_of("der alte aussergewoehnliche Tag", 80)[0] == "der alte"


def test_the_proof_of_secrecy_finds_a_hyphenated_marker(campaign):
    marker = "zqxextraordinarily"
    note = add(campaign, "note", "Note", "".join(f"the {'i' * n} {marker} " for n in range(30)))
    pdf = book(campaign, note)
    assert text_of(pdf).count(marker) < 30
    lone = add(campaign, "note", "Lone", f"the {'m' * 22} {marker} end of it")
    assert marker not in text_of(pdf := book(campaign, lone)) and marker in markers_in({"b.pdf": pdf})


@pytest.mark.parametrize("layout", ["book", "sheets"])
@pytest.mark.parametrize("count", [3, 6, 12])
def test_a_table_of_many_columns_splits_no_word(campaign, layout, count):
    words = [f"Watchtower{letter}" for letter in "abcdefghijkl"[:count]]
    rows = [["Name"] * count + ["Tale"], ["-"] * (count + 1), [*words, "a long tale of woe " * 9]]
    note = add(campaign, "note", "Note", "\n".join(f"|{'|'.join(row)}|" for row in rows))
    pdf = printed(campaign, note, layout=layout, for_gm=True).pdf
    assert all(word in text_of(pdf) for word in words)
    assert_tidy(pdf)


def test_tables_keep_their_alignment_and_comments_lose_their_marks(campaign):
    body = "Seen %%by *nobody*%% once.\n\n|Cost|Thing|\n|--:|:--|\n|7q|Kq|\n|12345678z|Kitchenware|"
    pdf = printed(campaign, add(campaign, "note", "Note", body), for_gm=True).pdf
    assert "Seen by nobody once." in text_of(pdf)
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0].get_textpage()
        short, long = (page.get_charbox(page.get_text_range().index(end))[2] for end in "qz")
    assert abs(short - long) < 1.5


@pytest.mark.parametrize("lines", range(38, 52))
def test_no_last_lines_stand_alone_on_a_page(lines):
    galley = columns.Galley(300, 260, 2, give=columns.GIVE)
    galley.add([Strip(13, print) for _ in range(lines)])
    assert sum(map(len, galley.pages)) == lines and len(galley.pages[-1]) > 4


def test_a_book_drawn_as_it_is_set_has_the_same_words_and_references(boar, monkeypatch):
    whole = book(boar)
    monkeypatch.setattr(books, "HELD_BACK", 0)
    monkeypatch.setattr(columns, "BATCH", 150)
    streamed = book(boar)
    assert text_of(streamed).replace(" ", "") == text_of(whole).replace(" ", "")
    assert bookmarks_of(streamed) == bookmarks_of(whole) and links_of(streamed, 2) == links_of(whole, 2)


def test_running_heads_name_the_entries(campaign):
    add(campaign, "note", "Almanac", "rain and wind\n\n" * 130)
    add(campaign, "note", "Bestiary", "claws and teeth\n\n" * 130)
    pages = pages_of(book(campaign))
    assert "Almanac – Bestiary" in pages[3] and "Bestiary" in pages[4] and "Almanac" not in pages[4]


def test_a_cover_shows_no_secret_map(boar):
    def pictures_on_cover():
        with pypdfium2.PdfDocument(book(boar)) as document:
            return len([*document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])])

    assert pictures_on_cover() == 1
    for record in boar.read.records(["map"]):
        change(boar, record, shared=False)
    assert pictures_on_cover() == 0


def test_a_packs_pages_are_numbered_as_one(boar):
    pages = pages_of(printed(boar, layout="pack", for_gm=True).pdf)
    assert pages[1:] and all(f"{at} of {len(pages)}" in page for at, page in enumerate(pages, 1))


def test_a_letter_holds_its_words_and_nothing_of_the_game(campaign):
    note = add(campaign, "note", "The forgery", "Come at dusk. %%A trap.%%\n\nYours,\nLady Ione")
    result = printed(campaign, note, layout="letter", for_gm=True)
    assert pages_of(result.pdf) == ["Come at dusk. Yours, Lady Ione I"]
    assert_tidy(printed(campaign, add(campaign, "note", "Long", "word " * 1500), layout="letter").pdf)
    with pytest.raises(UserError, match="has none that players may read"):
        printed(campaign, add(campaign, "note", "Blank", "%%all secret%%"), layout="letter")


def test_booklet_order_folds_into_reading_order():
    assert booklet_order(6) == [(7, 0), (1, 6), (5, 2), (3, 4)]
    assert booklet_order(70)[16] == (63, 32)
    assert sorted(page for side in booklet_order(70) for page in side) == list(range(72))


def test_a_booklet_has_its_cover_on_the_right_of_the_first_side(boar):
    pdf = book(boar, records.find(boar, "The Ionian Boar"), booklet=True)
    with pypdfium2.PdfDocument(pdf) as document:
        (width, height), first, second = document[0].get_size(), *(document[n].get_textpage() for n in (0, 1))
        assert width > height and len(document) % 2 == 0
        assert "An adventure" in first.get_text_bounded(left=width / 2)
        assert "Contents" in second.get_text_bounded(right=width / 2)


def test_a_gathered_book_can_be_set_in_another_process(boar):
    contents = gather(boar, PrintRequest("book", for_gm=True))
    sent = pickle.loads(pickle.dumps(contents))
    assert typeset(sent, ignore_progress).files[0].pdf == book(boar)


def test_a_nearly_empty_column_moves_under_the_names(campaign):
    rows = [f"|Inn {n}|{'The Hole' if n == 3 else ''}|Tavern|Docks|" for n in range(12)]
    text = text_of(
        book(
            campaign, add(campaign, "note", "Inns", "\n".join(["|Name|Alias|Type|Ward|", "|-|-|-|-|", *rows]))
        )
    )
    assert "Name Type Ward" in text and "Alias: The Hole" in text


def test_a_column_of_sentences_goes_under_its_rows_and_a_short_one_stays(campaign):
    def menu(about):
        rows = [f"|Dish of the day {n}|{about}|{n} pence|" for n in range(4)]
        text = "\n".join(["|Dish|About|Price|", "|-|-|-|", *rows])
        return text_of(book(campaign, add(campaign, "note", f"Menu {len(about)}", text)))

    about = "Eel and leek under a thick crust, served cold on market days and hot on all the others"
    assert f"Dish Price Dish of the day 0 0 pence About: {about}" in menu(about)
    assert "Dish About Price Dish of the day 0 Eel 0 pence" in menu("Eel")


@pytest.mark.parametrize(
    "text",
    [
        "On a failure:\n\n- They fall",
        "**On a failure**\n\nThey fall",
        "> [!secret]\n> ## Clues\n> " + "mud " * 400,
    ],
)
def test_no_column_ends_with_a_label_or_an_empty_box(text):
    strips = [*prose(Prose(parse_blocks(text)), 240, IN_COLUMNS)]
    held = takewhile(lambda strip: strip.keep_with_next, dropwhile(lambda strip: not strip.draw, strips))
    assert height_of(held) > (40 if "secret" in text else 13)


def test_two_long_names_give_way_to_one_whole_running_head(campaign):
    names = [f"{word} evening of the long war against the river lords of the south" for word in ("A", "One")]
    for name in names:
        add(campaign, "note", name, "rain and wind\n\n" * 130)
    page = pages_of(book(campaign))[3]
    assert "…" not in page and page.count("evening of the") == 2


def test_the_index_does_not_refer_a_name_to_itself(campaign):
    change(campaign, add(campaign, "note", "The Weir", "Wet."), aliases=("Weir", "Old Gate"))
    text = text_of(book(campaign))
    assert "Old Gate, see The Weir" in text and "Weir, see" not in text


def test_a_long_table_goes_on_without_a_column_that_has_run_dry(campaign):
    rows = [f"|Inn {n}|{'Tavern' if n < 10 else ''}|Docks|" for n in range(30)]
    text = text_of(
        book(campaign, add(campaign, "note", "Inns", "\n".join(["|Name|Type|Ward|", "|-|-|-|", *rows])))
    )
    assert "Inn 9 Tavern Docks Name Ward Inn 10 Docks" in text and "Inn 29 Docks" in text


def test_a_long_table_has_no_empty_column_and_a_short_one_keeps_it_for_pencil(campaign):
    def inns(count):
        rows = "".join(f"\n|Inn {n}||Docks|" for n in range(count))
        return text_of(
            book(campaign, add(campaign, "note", f"Inns {count}", f"|Name|Beds|Ward|\n|-|-|-|{rows}"))
        )

    assert "Name Ward Inn 0" in inns(20) and "Name Beds Ward Inn 0" in inns(5)


def test_a_page_is_cited_after_the_whole_word(campaign):
    add(campaign, "note", "Hound", "Grey.")
    add(campaign, "note", "Hunt", "Two [[Hound]]s run.")
    assert "Two Hounds (p. 3) run." in text_of(book(campaign))


def test_each_page_of_a_long_secret_says_that_it_is_one(campaign):
    secret = "> [!secret]\n" + "> The ferryman did it.\n>\n" * 200
    pages = [
        page for page in pages_of(book(campaign, add(campaign, "note", "Ford", secret))) if "ferryman" in page
    ]
    assert len(pages) > 1 and all("GM ONLY, CONTINUED" in page for page in pages[1:])


def test_typed_bullets_are_set_as_a_list_is():
    def heights(mark):
        text = f"{mark} Keep the **ford** {'clear ' * 30}\n{mark} **Pay** the toll"
        return [strip.height for strip in prose(Prose(parse_blocks(text)), 240, IN_COLUMNS)]

    assert heights("•") == heights("-")
