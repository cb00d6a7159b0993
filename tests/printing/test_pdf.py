import itertools

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.pictures import add_picture
from pantheon_desktop.documents.binder import PrintOptions, blank_view, print_job
from pantheon_desktop.model.sheets import load_sheet, sheet_ids
from pantheon_desktop.printing.fonts import width_of
from pantheon_desktop.printing.pdf import render
from pantheon_desktop.printing.strips import VALUE
from pantheon_desktop.printing.wrapping import wrap
from tests.helpers import add, change, id_of, pages_of, printed, text_of

PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])


def assert_tidy(pdf):
    """No text leaves the page's margins, and no two stretches of text overlap."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text = page.get_textpage()
            boxes = [text.get_rect(at) for at in range(text.count_rects())]
            width, height = page.get_size()
            assert all(
                left > 30 and right < width - 30 and low > 20 and top < height - 20
                for left, low, right, top in boxes
            )
            for a, b in itertools.combinations(boxes, 2):
                across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
                assert across < 2 or down < 1, (text.get_text_bounded(*a), text.get_text_bounded(*b))


@pytest.mark.parametrize(
    "text", ["Źdźisław Σελήνη ≥7 office", "Жанна ἀγών", "Sword <of doom> +1", "x<y", "R&D", "(a\\b)"]
)
def test_the_gms_text_is_on_the_page_wherever_it_stands(campaign, text):
    hero = add(campaign, "character", text, text, team=text, gear=[{"name": text}])
    result = printed(campaign, hero)
    assert text_of(result.pdf).count(text) == 4 and result.warnings == []


def test_decomposed_accents_print_whole(campaign):
    assert "Zoë" in text_of(printed(campaign, add(campaign, "note", "Zoe\u0308")).pdf)


def test_a_character_with_no_font_fails_visibly(campaign):
    result = printed(campaign, add(campaign, "note", "Moon", "a 月 b 😀"))
    assert "a [?] b [?]" in text_of(result.pdf)
    assert result.warnings == ["Moon: the fonts have no 月 and 😀, so [?] is printed instead."]


@PAPERS
def test_an_overgrown_veteran_continues_and_is_never_clipped(boar, paper):
    god, word = id_of(boar, "Artemis"), "Q" * 80
    hero = change(
        boar,
        records.find(boar, "Kallisto"),
        {
            "promises": [
                {"deity": god, "pledge": f"vow{n}end with many more words", "state": word} for n in range(40)
            ],
            "gear": [{"name": word}],
            "trait": "Very " * 40 + "long",
            "aim": 30,
            "legend": 60,
        },
        name="Kallisto " * 20,
        body=" ".join(f"history{n}" for n in range(3000)) + " LASTWORD",
    )
    result = printed(boar, hero, paper=paper)
    text = text_of(result.pdf)
    assert all(f"vow{n}end" in text for n in range(40)) and all(f"history{n} " in text for n in range(3000))
    assert "LASTWORD" in text and text.count("Q") == 80 * 41 and "CONTINUED" in text
    assert f"{result.pages} of {result.pages}" in text
    assert_tidy(result.pdf)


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
    blank = blank_view(sheet.rpartition("-")[2], sheet)
    result = render(print_job("", boar.settings, boar.read, [], PrintOptions(paper=paper), [blank]))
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
    assert pdf.count(b"/FontFile2") == pdf.count(b"/BaseFont") > 0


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


@given(st.text("aW Ω\n", max_size=200), st.integers(20, 200))
def test_wrapping_loses_nothing_and_stays_within_its_width(text, width):
    lines = ["".join(piece for piece, _ in line) for line in wrap([(text, VALUE)], width)]
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(width_of(line.strip(), VALUE) <= width + 0.01 for line in lines)
