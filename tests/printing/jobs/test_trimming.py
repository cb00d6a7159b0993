"""What prints leave out, and the ticks that bring it back."""

import pytest

from pantheon_desktop.markup.plugins import folded
from pantheon_desktop.model.records import UNCLAIMED
from pantheon_desktop.model.sheets import Field, load_sheet, sheet_ids
from pantheon_desktop.printing.jobs.catalogue import EMPTY, LEFT_OUT
from pantheon_desktop.rules.stat_words import action_words
from tests.helpers import add, printed, text_of

FORM = "## Overview\n\nDescribe the place in a line or two.\n\n## Rumours\n\n## History\n"
SIGNS = {
    "empty": "Rumours",
    "template": "Describe the place",
    "bookkeeping": "World/Towns",
    "statistics": "Strength",
}


@pytest.fixture
def imported(campaign):
    for number in range(6):
        add(campaign, "place", f"Hamlet {number}", FORM, folder="World/Towns", art="Assets/Placeholder.png")
    add(campaign, "place", "Port", f"# Port\n\n{FORM}\nBurnt twice.", mayor="Ione")
    add(campaign, "character", "Ione", "Keeps the keys.")
    return campaign


@pytest.mark.parametrize("kept", [(), *((key,) for key in LEFT_OUT), tuple(LEFT_OUT)])
def test_each_tick_brings_back_its_own_and_no_other(imported, kept):
    text = text_of(printed(imported, layout="book", for_gm=True, kept=kept).pdf)
    assert {key for key, sign in SIGNS.items() if sign in text} == {*kept}
    assert "History Burnt twice." in text and "Mayor Ione" in text and "Keeps the keys." in text
    assert ("Placeholder.png" in text) == ("bookkeeping" in kept)


def test_one_sheet_is_trimmed_as_the_book_is(imported):
    port = next(place for place in imported.read.records(["place"]) if place.name == "Port")
    text = text_of(printed(imported, port, for_gm=True).pdf)
    assert "Burnt twice." in text and not any(sign in text for sign in SIGNS.values())


def test_hidden_records_do_not_decide_what_players_read(imported):
    shared = add(imported, "place", "Inn", FORM, shared=True)
    assert "Describe the place" in text_of(printed(imported, shared, layout="book").pdf)


def test_a_value_that_nearly_all_have_prints_only_where_it_differs(campaign):
    for number in range(21):
        add(
            campaign,
            "note",
            f"Guard {number}",
            mood="Sulky" if number else "Merry",
            parent_region=f"Vale {number}",
        )
    text = text_of(printed(campaign, layout="book", for_gm=True).pdf)
    assert "Merry" in text and "Sulky" not in text and "Parent Region Vale 7" in text


def test_statistics_print_once_one_is_set_or_rolled_with(campaign):
    strong = add(campaign, "character", "Ajax", strength=14)
    armed = add(campaign, "creature", "Thug", weapons=[{"name": "War Axe"}])
    for record in (strong, armed):
        assert "Strength" in text_of(printed(campaign, record, layout="book", for_gm=True).pdf)


def test_no_markup_prints_from_imported_fields(campaign):
    text = "Fled.:contentReference[oaicite:0]{index=0}"
    note = add(campaign, "note", "Spy", text, fears="- **Fire**\n- Dogs")
    assert "Fled. FEARS • Fire • Dogs" in text_of(printed(campaign, note, layout="book", for_gm=True).pdf)


def test_an_imported_field_prints_no_empty_link(campaign):
    note = add(campaign, "note", "Spy", "Fled.", haunts=["Mill", "[[]]"], master="[[]]")
    text = text_of(printed(campaign, note, layout="book", for_gm=True).pdf)
    assert "Haunts Mill" in text and "[[" not in text and "Master" not in text


def test_imported_fields_read_as_words_and_a_date_prints_once(campaign):
    dates = {"startdate": "3 Thaw 12", "startdateshort": "0012.02.03", "phenotype": "Elf"}
    note = add(campaign, "note", "Flood", "See `[[The Weir]]`.", title="Flood\n", nameshort="Wet", **dates)
    text = text_of(printed(campaign, note, layout="book", for_gm=True).pdf)
    assert "See The Weir." in text and "Start Date 3 Thaw 12" in text and "Phenotype Elf" in text
    assert "Wet" in text and "0012" not in text and "Title" not in text


def test_records_with_nothing_to_read_are_a_list_and_no_stack_of_headings(imported):
    text = text_of(printed(imported, layout="book", for_gm=True).pdf)
    assert "Mayor Ione (p. 3) KNOWN ONLY BY NAME Hamlet 0 Hamlet 1" in text


def test_a_table_in_an_ability_loses_its_pipes():
    table = Field("traits", type="table", columns=(Field("name"), Field("text")))
    words = action_words(
        table, {"text": "Roll.\n| Die | Effect |\n|---|---|\n| 1 | Falls |\n| 2 | Flees"}, ""
    )
    assert "".join(span.text for span in words) == "Roll.\nDie: Effect\n1: Falls\n2: Flees"


def test_a_places_parents_print_as_one_address_with_their_pages(campaign):
    add(campaign, "place", "Vale", "Green.")
    parents = {"parentcontinent": ["[[West]]"], "parentdistrict": "Docks", "parentregion": ["[[Vale]]"]}
    add(campaign, "note", "Inn", location=["Pier", "Docks"], enddate="May", startdate="April", **parents)
    text = text_of(printed(campaign, layout="book", for_gm=True).pdf)
    assert "Location Pier, Docks, Vale (p. 3), West" in text and "Parent" not in text
    assert text.index("April") < text.index("May")


def test_tags_and_headings_that_say_nothing_are_left_out(campaign):
    body = "# 🌊 Flood of the **Weir**\ntags: %%#Idea #Wet%%\n\n## Overview\n### Description\nMud.\n### Cause\nRain."
    note = add(campaign, "note", "Weir, flood of", body)
    assert "Weir, flood of Overview Mud. Cause Rain." in text_of(
        printed(campaign, note, layout="book", for_gm=True).pdf
    )
    assert "#Idea" in text_of(printed(campaign, note, layout="book", for_gm=True, kept=("bookkeeping",)).pdf)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("## Tides\n> [!summary] Tides\n> Twice a day.", "Tides Twice a day."),
        ("## Tides\n> [!summary] Ebb\n> Twice a day.", "Tides EBB Twice a day."),
        ("## Secret\n> [!secret]\n> Twice a day.", "Secret SECRET · GM ONLY Twice a day."),
    ],
)
def test_a_box_does_not_repeat_the_heading_over_it(campaign, body, expected):
    note = add(campaign, "note", "Weir", f"Old.\n\n{body}")
    assert expected in text_of(printed(campaign, note, layout="book", for_gm=True).pdf)


def test_an_imported_list_prints_each_item_once(campaign):
    note = add(campaign, "note", "Weir", "Old.", keepers=["Millers", "Eel men", "Millers"])
    assert text_of(printed(campaign, note, layout="book", for_gm=True).pdf).count("Millers") == 1


@pytest.mark.parametrize("layout", ["sheets", "book", "party", "tents"])
def test_a_dummy_value_does_not_print(campaign, layout):
    heroes = [add(campaign, "character", "Ion", player=player) for player in (UNCLAIMED, "Marguerite")]
    text = text_of(printed(campaign, *heroes, layout=layout, for_gm=True).pdf).lower()
    assert "marguerite" in text and UNCLAIMED.lower() not in text


def test_every_sheets_player_has_the_dummy_value_that_new_heroes_get():
    players = (load_sheet(sheet).fields.get("player") for sheet in sheet_ids())
    assert {field.dummy_value for field in players if field} == {UNCLAIMED}


@pytest.mark.parametrize("kept", [(), (EMPTY,)])
def test_plugin_code_never_prints_and_the_heading_of_its_empty_list_only_if_kept(campaign, kept):
    code = folded("```dataview\nLIST FROM #none\n```\n")
    add(campaign, "note", "Town", f"Small.\n\n## Folk\n\n%%live-list tag:none %%\n\n{code}\n## Walls\nHigh.")
    text = text_of(printed(campaign, layout="book", for_gm=True, kept=kept).pdf)
    assert ("Small. Folk Walls High." if kept else "Small. Walls High.") in text
