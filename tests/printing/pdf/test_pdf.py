import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.pictures import add_picture
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.sheets import load_sheet, sheet_ids
from pantheon_desktop.printing.jobs.catalogue import BLANK, PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs
from pantheon_desktop.printing.pdf.panels import VALUE
from pantheon_desktop.printing.pdf.shaping import width_of
from pantheon_desktop.printing.pdf.wrapping import wrap
from tests.helpers import add, change, pages_of, printed, text_of
from tests.printing.proofs import assert_tidy, overgrow

PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])


@PAPERS
@pytest.mark.parametrize("layout", ["sheets", "book", "pack"])
def test_an_overgrown_veteran_continues_and_is_never_clipped(boar, layout, paper):
    result = printed(boar, overgrow(boar), layout=layout, paper=paper)
    words = set((text := text_of(result.pdf)).replace("(", " ").split())
    assert {f"vow{n}end" for n in range(40)} | {f"history{n}" for n in range(3000)} <= words
    assert "LASTWORD" in words and sum(len(word) for word in re.findall(r"\bX+\b", text)) == 160
    assert_tidy(result.pdf)


@PAPERS
def test_cards_hold_all_of_a_long_record_or_say_that_they_do_not(boar, paper):
    words = [f"history{n}" for n in range(150)]
    long = printed(boar, add(boar, "item", "Scroll", " ".join(words)), layout="cards", paper=paper)
    assert set(words) <= set(text_of(long.pdf).split()) and "2 of" in text_of(long.pdf) and not long.warnings
    veteran = printed(boar, overgrow(boar), layout="cards", paper=paper, tents=False)
    assert veteran.pages == 1 and text_of(veteran.pdf).count("The rest is on its sheet.") == 1
    assert [
        warning.endswith("for 4 cards. Print its sheet for the rest.") for warning in veteran.warnings
    ] == [True]
    assert_tidy(long.pdf)
    assert_tidy(veteran.pdf)


@PAPERS
def test_a_sheet_says_that_it_continues(boar, paper):
    result = printed(boar, overgrow(boar), paper=paper)
    assert (
        "PROMISES, CONTINUED" in (text := text_of(result.pdf)) and f"{result.pages} of {result.pages}" in text
    )


def test_each_epoch_has_its_own_ornament(bell):
    def sheet_in(epoch):
        with bell.edit("Epoch") as edit:
            edit.set(SETTINGS_ID, {"epoch": epoch})
        return printed(bell, bell.read.records(["party"])[0]).pdf

    sheets = [
        sheet_in(epoch) for epoch in (None, *(row["name"] for row in bell.rules.rows("pantheon.epochs")))
    ]
    assert len(set(sheets)) == 7 and len(set(map(text_of, sheets))) == 1


@PAPERS
@pytest.mark.parametrize("sample", ["boar", "bell"])
def test_every_sample_page_is_tidy_and_each_hero_fits_one(request, sample, paper):
    campaign = request.getfixturevalue(sample)
    assert_tidy(printed(campaign, *campaign.read.records(), for_gm=True, paper=paper).pdf)
    party = campaign.read.records(["party"])
    assert printed(campaign, *party, paper=paper).pages == len(party)


@PAPERS
@pytest.mark.parametrize("sheet", ["pantheon-character", "agon-d6-character", "freeform-character", "nation"])
def test_a_blank_sheet_is_one_page_with_no_figures(boar, sheet, paper):
    result = make_pdfs(boar, PrintRequest(ids=(), paper=paper, extras=(BLANK + sheet,))).files[0]
    [page] = pages_of(result.pdf)
    assert all(field.title in page for field in load_sheet(sheet).fields.values() if field.type == "rating")
    assert " 3 " not in page.partition("TAKE THE HIGHEST")[0]
    assert_tidy(result.pdf)


def test_wounds_are_left_for_pencil_unless_asked_for(boar):
    hero = records.find(boar, "Kallisto")
    unhurt = printed(boar, hero).pdf
    change(boar, hero, {"serious_wounds": 1, "dying": True})
    assert printed(boar, hero).pdf == unhurt != printed(boar, hero, ink_wounds=True).pdf


def test_each_sheet_can_start_on_a_fresh_leaf(boar):
    pages = pages_of(printed(boar, *boar.read.records(["party"]), fresh_leaf=True).pdf)
    assert [bool(page) for page in pages] == [True, False] * 3 + [True]


def test_fonts_and_the_portrait_are_embedded(campaign, tmp_path):
    Image.new("RGB", (50, 80), "red").save(tmp_path / "MARK.png")
    hero = add(campaign, "character", "Hero")
    with campaign.edit("Picture") as edit:
        edit.set(hero.id, {"portrait": add_picture(edit, tmp_path / "MARK.png")})
    pdf = printed(campaign, hero).pdf
    assert b"/DCTDecode" in pdf and b"MARK" not in pdf
    assert pdf.count(b"/FontFile2") == pdf.count(b"/Type0") == pdf.count(b"/BaseFont") / 2 > 0


@pytest.mark.parametrize("sheet", sorted(s for s in sheet_ids() if "draft" not in s and s != "settings"))
def test_changing_only_secrets_leaves_the_players_copy_byte_identical(campaign, sheet):
    definition = load_sheet(sheet)

    def copies(mark):
        hidden = add(campaign, "deity", f"Hidden {mark}")
        fields = {"unknown": mark}
        for key, field in definition.fields.items():
            if field.type == "reference":
                fields[key] = hidden.id
            elif field.type == "table":
                fields[key] = [{column.key: mark for column in field.columns} | {"secret": not field.gm_only}]
            elif field.gm_only:
                fields[key] = mark
            elif field.type in ("text", "prose", "choice"):
                fields[key] = f"plain %%{mark}%%"
        body = f"Open [[Hidden {mark}|words]] %%{mark}%%\n\n> [!secret]\n> {mark}\n\n![[{mark}.png]]"
        note = add(campaign, "note", "Sheet", body, **fields)
        record = change(
            campaign,
            note,
            sheet=sheet,
            kind=sheet.rpartition("-")[2],
            tags=(mark,),
            aliases=(mark,),
            parent=hidden.id,
        )
        copy = change(campaign, records.duplicate(campaign, record.id), name="Sheet")
        return printed(campaign, record, copy).pdf, text_of(printed(campaign, record, for_gm=True).pdf)

    (first, gms), (second, _) = copies("MARKONE"), copies("MARKNUMBERTWO")
    assert (
        first == second
        and "MARK" not in text_of(first).replace("MARKS OF", "")
        and "Open words" in text_of(first)
    )
    assert "MARKONE" in gms


@given(st.text("aW Ω月。\n", max_size=200), st.integers(20, 200))
def test_wrapping_loses_nothing_and_stays_within_its_width(text, width):
    lines = ["".join(piece for piece, _ in line.runs) for line in wrap([(text, VALUE)], width)]
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(width_of(line.strip(), VALUE) <= width + 0.01 for line in lines)


def test_two_tables_keep_their_own_columns_and_obsidians_marks_are_not_printed(boar):
    body = "==Hot==[^n] ^spot\n\n| a |\n|---|\n| 1 |\n\n"
    body += "| b | c | Third |\n|---|---|---|\n| 2 | 3 | Last |\n\n[^n]: Very"
    result = printed(boar, add(boar, "note", "N", body, shared=True))
    text = " ".join(text_of(result.pdf).split())
    assert "Hot¹ a 1 b c Third 2 3 Last" in text and "1. Very" in text
    assert_tidy(result.pdf)
