import re

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.campaign import designs, records
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.designs import LAYOUTS as SECTION_LAYOUTS
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.printing.jobs.catalogue import GAME, LAYOUTS, TABLE
from pantheon_desktop.printing.pdf.columns import Galley
from pantheon_desktop.printing.pdf.strips import Strip
from pantheon_desktop.rules.systems import GAMES
from tests.helpers import add, change, id_of, pages_of, printed, text_of
from tests.printing.proofs import assert_tidy, overgrow

PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])


def set_rules(campaign, fields):
    with campaign.edit("Rules") as edit:
        edit.set(SETTINGS_ID, fields)


def sizes(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return {tuple(map(round, page.get_size())) for page in document}


@pytest.mark.parametrize(("sample", "paper"), [("boar", "letter"), ("bell", "a4")])
def test_every_layout_is_tidy(request, sample, paper):
    campaign = request.getfixturevalue(sample)
    add(campaign, "character", "Newcomer", player="Sam")
    for layout in LAYOUTS.keys() - {"sheets", "battle-map"}:
        pdf = printed(campaign, layout=layout, for_gm=True, paper=paper).pdf
        size = (595, 842) if paper == "a4" else (612, 792)
        assert sizes(pdf) == {size[:: -1 if layout == "screen" else 1]}, layout
        assert_tidy(pdf)


@PAPERS
def test_the_party_stays_on_one_page_with_a_veteran_among_eight(boar, paper):
    overgrow(boar)
    for number in range(4):
        add(boar, "character", f"Newcomer {number}", player="Sam")
    result = printed(boar, layout="party", paper=paper)
    [page] = pages_of(result.pdf)
    assert (
        all(words in page for words in ("Theron", "Melanthe", "Aim 31", "and 38 more"))
        and "Standing" not in page
    )
    assert_tidy(result.pdf)
    assert_tidy(printed(boar, layout="tents", for_gm=True, paper=paper).pdf)


@PAPERS
@pytest.mark.parametrize("system", GAMES)
def test_each_games_worksheet_is_one_page(campaign, system, paper):
    result = printed(campaign, layout="worksheet", extras=(GAME + system,), paper=paper)
    assert result.pages == 1 and GAMES[system].title.upper() in text_of(result.pdf)
    assert_tidy(result.pdf)


def test_worksheet_and_screen_follow_the_house_rules_and_the_epoch(bell):
    set_rules(bell, {"pantheon.dwarf_agility": "-1", "pantheon.health_factor": 5, "epoch": "Classical"})
    worksheet, screen = (text_of(printed(bell, layout=layout).pdf) for layout in ("worksheet", "screen"))
    assert "+1 Intellect, −1 Agility" in worksheet and "Health is 5 × Endurance" in worksheet
    assert "Endurance: 5 (house rule)" in screen and "Large: 4 (house" not in screen
    assert all("Ballista" in text and "Arquebus" not in text for text in (worksheet, screen))


def test_the_screen_has_exact_odds_the_standings_and_the_chosen_tables(boar):
    table = records.find(boar, "Faces on the quay")
    text = text_of(printed(boar, table, layout="screen", for_gm=True, extras=(TABLE + "Epoch",)).pdf)
    assert "2 3 8 14 19 25 28 3 – –" in text  # two dice: 1, 3, 5, 7, 9, 10 and 1 in 36
    assert "Kallisto of Tegea 13 favoured d4" in text
    assert "1–2 A fisher" in text and "6 Industrial Revolution" in text
    assert "Kallisto" not in text_of(printed(boar, layout="screen").pdf)


def test_a_freeform_screen_has_the_odds_of_common_dice(campaign):
    set_rules(campaign, {"system": "freeform"})
    [page] = pages_of(printed(campaign, layout="screen").pdf)
    assert "11+ 50 75 25" in page and "7+ – 58 91" in page


def test_cards_go_nine_to_a_page_and_a_villain_fits_one(bell):
    result = printed(bell, layout="cards", for_gm=True, tents=False)
    first = pages_of(result.pdf)[0]
    assert first.count("GM’s copy") == 9 and " of 2" not in text_of(result.pdf)
    assert "Drogan Karsk" in first and "5 Strength" in first and "Halberd" in first


def test_the_side_of_a_tent_that_faces_players_has_no_secrets(campaign):
    spy = add(campaign, "character", "Ida %%the spy%%")
    text = text_of(printed(campaign, spy, layout="tents", for_gm=True).pdf)
    assert text.count("Ida") == 2 and text.count("the spy") == 1


def test_a_primer_is_for_players_whoever_asks(boar):
    text = text_of(printed(boar, layout="primer", for_gm=True).pdf)
    assert all(words in text for words in ("Selinus", "Artemis", "Map of Ion", "Classical", "Player copy"))
    assert "Treetop" not in text and "SECRET" not in text


def test_relations_print_at_both_ends_and_secret_ones_only_for_the_gm(campaign):
    child, hidden = add(campaign, "character", "Ion", shared=True), add(campaign, "character", "Shade")
    ties = [
        {"other": child.id, "type": "Parent", "note": "adopted"},
        {"other": child.id, "type": "Fears", "secret": True},
    ]
    parent = add(campaign, "character", "Creusa", shared=True, relations=ties)
    change(campaign, hidden, {"relations": [{"other": child.id, "type": "Serves"}]})
    for layout in ("sheets", "cards", "book"):
        theirs, gms = (
            text_of(printed(campaign, child, parent, layout=layout, for_gm=gm).pdf) for gm in (False, True)
        )
        assert "Child of Creusa" in theirs and "Parent of Ion" in theirs and "adopted" in theirs
        assert "Fear" not in theirs and "Shade" not in theirs
        assert "Feared by Creusa" in gms and "Served by Shade" in gms


@pytest.mark.parametrize("layout", ["sheets", "cards", "book", "pack"])
def test_every_field_of_the_gms_own_sheet_prints(campaign, layout):
    port, sections, values, words = add(campaign, "place", "Iolcus", shared=True), [], {}, []
    for shape, (_, types) in SECTION_LAYOUTS.items():
        fields = []
        for kind in types:
            key, number = f"{shape}_{kind}", 700 + len(values)
            columns = (Field("oar"), Field("length", "number")) * (kind == "table")
            label = f"Label{number} " + "that runs on " * 5 * (kind == "rating")
            choices, formula = ("One", "Two") * (kind == "choice"), f"{number - 1} + 1" * (kind == "derived")
            fields.append(Field(key, kind, label.strip(), columns=columns, choices=choices, formula=formula))
            values[key] = {
                **dict.fromkeys(("number", "rating", "tally"), number),
                "decimal": number + 0.5,
                "derived": None,
                "flag": True,
                "words": [f"Word{number}"],
                "reference": port.id,
                "table": [{"oar": f"Word{number}", "length": 9}],
            }.get(kind, f"Word{number}")
            words += [f"(?i)label{number}" if kind in ("flag", "reference") else rf"(Word|\b){number}\b"]
        sections.append(
            Section(shape, tuple(fields), shape.title(), "full" if shape == "header" else "third")
        )
    designs.save(campaign, Design("ship", "Ship", BARE, sections=tuple(sections)))
    pdf = printed(campaign, add(campaign, "ship", "Argo", **values), layout=layout).pdf
    assert [pattern for pattern in words if not re.search(pattern, text_of(pdf))] == []
    assert_tidy(pdf)


def test_a_shared_map_keys_only_the_pins_that_players_know(boar):
    chart = records.find(boar, "Map of Ion")
    theirs, gms = (text_of(printed(boar, chart, for_gm=gm).pdf) for gm in (False, True))
    assert "2 Selinus" in theirs and "Lair" not in theirs and " 3 " not in theirs and "miles" in theirs
    assert "Lair (GM only)" in gms
    pins = [{"record": id_of(boar, "Selinus"), "label": f"Inn{n}", "x": 9990, "y": 20} for n in range(12)]
    assert_tidy(printed(boar, change(boar, chart, {"pins": pins})).pdf)


@given(
    st.lists(st.tuples(st.integers(0, 90), st.booleans(), st.booleans(), st.booleans()), max_size=60),
    st.integers(1, 3),
)
def test_columns_place_each_strip_once_in_order_and_without_overlap(drawn, columns):
    strips = [Strip(height, None if gap else print, keep, wide) for height, gap, keep, wide in drawn]
    galley = Galley(300, 200, columns)
    galley.add(strips)
    placed = [strip for page in galley.pages for _, _, strip in page if strip.draw]
    assert [*map(id, placed)] == [id(strip) for strip in strips if strip.draw]
    for page in galley.pages:
        boxes = [(x, y, strip) for x, y, strip in page if strip.draw]
        assert all(y + strip.height <= 200.1 for _, y, strip in boxes)
        for at, (x, y, strip) in enumerate(boxes):
            above = [
                top + other.height for left, top, other in boxes[:at] if left == x or other.wide or strip.wide
            ]
            assert y >= max(above, default=0)
