import csv
import io
import json
from pathlib import Path

import pytest

from pantheon_desktop.campaign import designs, records, relations
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.rules.tables import read_table
from tests.exchange.sources import bring, bring_files, everything, links_of, said, send, workbook
from tests.helpers import add, fields_of, id_of

HERE = Path(__file__).parent
CLEAN = (HERE / "nations.csv").read_text("utf-8")
ROWS = [[int(cell) if cell.isdigit() else cell for cell in row] for row in csv.reader(io.StringIO(CLEAN))]
KARAK = {"species": "Dwarf", "government": "Technocracy", "wealth": 6, "stability": 4, "military_power": 3}


def saved(separator, rows=ROWS):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.csv", (HERE / "nations-spreadsheet.csv").read_bytes()),
        ("a.tsv", saved("\t").encode("utf-16")),
        ("a.csv", "sep=;\r\n" + saved(";")),
        ("a.csv", "My world, its nations\n\n" + saved("|").replace("\r\n", "\r")),
        ("a.CSV", saved(",", [["", *row, ""] for row in (*ROWS[:2], [], ROWS[0], *ROWS[2:])])),
        ("a.csv", f"```csv\n{CLEAN.replace(',6,4', ',6.0E+00,4')}```"),
        ("a.xlsx", workbook(Sheet1=[["Nations"], [], *ROWS])),
    ],
    ids=range(8),
)
def test_a_spreadsheet_gives_the_same_records_however_it_was_saved(campaign, name, content):
    report = bring_files(campaign, {name: content})
    assert sorted((r.kind, r.name) for r in everything(campaign)) == [
        ("nation", name) for name in ("Grünmark", "Hélisse", "Karak, the Deep")
    ]
    assert fields_of(campaign, "Karak, the Deep") == KARAK and not said(report)


def test_a_bad_cell_is_named_and_kept_and_unknown_columns_are_fields(campaign):
    text = (
        "Title\n\nName;Wealth;Tax rate;People;Code\nKarak;lots;2,5;1.234.567;007\n;3;;;\nIon;1.234;;12 000;\n"
    )
    report = bring_files(campaign, {"realms.csv": text})
    assert fields_of(campaign, "Karak") == {
        "wealth": "lots",
        "tax_rate": 2.5,
        "people": 1234567,
        "code": "007",
    }
    assert fields_of(campaign, "Ion") == {"wealth": "1.234", "people": 12000}
    assert "Row 4, column B (Wealth): Wealth needs a whole number, not “lots”" in said(report, "value")
    assert "Row 6, column B (Wealth): “1.234” could be thousands or decimals" in said(report, "value")
    assert "Row 5 has nothing under Name" in said(report, "skipped")


def test_a_workbooks_sheets_take_their_own_kinds_and_refer_to_one_another(campaign):
    heroes = [
        ["Hero", "STRENGTH", "Home nation", "Skills", "Player"],
        ["Ione", 5, "grünmark", "Swords||2; Stealth", "Ann"],
    ]
    bring_files(campaign, {"World.xlsx": workbook(Heroes=heroes, Nations=ROWS, Empty=[])})
    ione = records.find(campaign, "Ione")
    assert (ione.shelf, ione.shared, ione.fields["strength"], "wits" in ione.fields) == (
        "party",
        False,
        5,
        False,
    )
    assert ione.fields["home_nation"] == id_of(campaign, "Grünmark")
    assert ione.fields["skills"] == [{"name": "Swords", "level": 2}, {"name": "Stealth"}]


def test_rows_of_one_name_are_each_a_record_and_known_again(campaign):
    files = {"guards.csv": "Name,Wits\n" + "Guard,2\n" * 3, "more/guards.csv": "Name,Wits\nGuard,5"}
    assert "Row 3 is a second record called Guard" in said(bring_files(campaign, files))
    assert bring_files(campaign, files).count("unchanged") == len(everything(campaign)) == 4


def test_a_stray_far_cell_cannot_take_all_the_memory(campaign):
    with pytest.raises(UserError, match="spans more than"):
        bring_files(campaign, {"a.xlsx": workbook(A={1: ["Name"], 1_000_000: [""] * 900 + ["x"]})})


def test_the_gms_own_kind_is_recognised_and_its_dates_follow_the_calendar(campaign):
    fields = Field("launched", "date"), Field("oars", "number")
    designs.save(campaign, Design("ship", "Ship", BARE, "", (Section("facts", fields),)))
    bring_files(campaign, {"fleet.csv": "Name,Oars,Launched\nArgo,50,412-3-14"})
    argo = records.find(campaign, "Argo")
    assert (argo.kind, argo.fields) == ("ship", {"oars": 50, "launched": "14 March 412"})


def test_text_stays_text_in_a_spreadsheet_and_comes_back_unchanged(campaign):
    texts = [
        "=1+1",
        "+cmd",
        "-2",
        "@x",
        " =A1",
        "\tx",
        "007",
        "1-2",
        "3/4",
        "1e5",
        "TRUE",
        "Mar 3",
        "'=quoted",
    ]
    for text in texts:
        add(campaign, "nation", text, text, government=text, wealth=-2, extra=text)
    out = send(campaign, "csv", "nations.csv", kind="nation")
    rows = list(csv.DictReader(io.StringIO(out.read_text("utf-8-sig"))))
    assert sorted(row["Text"] for row in rows) == sorted(f"'{text}" for text in texts)
    assert {row["Wealth"] for row in rows} == {"-2"}
    assert not any(cell.lstrip()[:1] in ("=", "+", "@") for row in rows for cell in row.values())
    assert bring(campaign, out).count("unchanged") == len(texts)


def test_an_exported_table_can_be_edited_saved_another_way_and_imported(boar):
    out = send(boar, "csv", "heroes.csv", kind="character")
    rows, before = list(csv.reader(io.StringIO(out.read_text("utf-8-sig")))), everything(boar)
    rows[1][rows[0].index("Might")] = "6,0"
    out.write_text(
        saved(";", [["Heroes"], [*map(str.upper, rows[0])], *rows[1:], ["Newcomer"], ["Total"]]), "utf-16"
    )
    report = bring(boar, out)
    assert (report.count("updated"), report.count("added"), report.count("kept")) == (1, 1, 0)
    hero = records.find(boar, rows[1][0])
    assert hero == next(r for r in before if r.id == hero.id).with_fields({"might": 6})
    assert records.find(boar, "Newcomer").kind == "character"


def lines_of(campaign):
    [record] = everything(campaign)
    table = read_table(record.fields)
    return record.name, table.dice, [(line.low, line.high, line.result) for line in table.lines]


ROAD = [(1, 3, "A pedlar, lame"), (4, 5, "2d4 wolves"), (6, 6, "A god")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.txt", "d6 Road\n1-3 A pedlar, lame\n4-5 2d4 wolves\n6 A god"),
        ("x.txt", "Road (1d6)\r\n\r\n01–03. A pedlar,\r\nlame\r\n4 to 5: 2d4 wolves\r\n6) A god\r\n"),
        ("x.txt", "| d6 | Road |\n|---|---|\n| 1-3 | A pedlar, lame |\n| 4-5 | 2d4 wolves |\n| 6 | A god |"),
        ("Road.csv", 'Result,Roll\n"A pedlar, lame",1-3\n2d4 wolves,4-5\nA god,6'),
        ("Road.csv", "01-03|A pedlar, lame\n04-05|2d4 wolves\n6|A god"),
        ("Road.csv", "D6;Result\n1-3;A pedlar, lame\n\n4-5;2d4 wolves\n6;A god"),
        (
            "Road.xlsx",
            workbook(A=[["Roll", "What"], ["1-3", "A pedlar, lame"], ["4-5", "2d4 wolves"], [6, "A god"]]),
        ),
    ],
    ids=range(7),
)
def test_a_random_table_is_read_as_people_type_it(campaign, name, content):
    bring_files(campaign, {name: content})
    title, dice, lines = lines_of(campaign)
    assert (title, dice.removeprefix("1"), lines) == ("Road", "d6", ROAD)


def test_a_pasted_list_needs_no_numbers_and_overlaps_are_reported(campaign):
    bring(campaign, "Weather:\n- Rain\n- Sun")
    assert lines_of(campaign) == ("Weather", "1 in 2", [(1, 1, "Rain"), (2, 2, "Sun")])
    report = bring(campaign, "d100 Luck\n01-55 Bad\n55-00 Good\n\nd2 Coin\n1 Heads\n2 Tails")
    assert report.count("added") == 2 and said(report).endswith("Luck: More than one row covers 55.")


def test_foundry_tables_lose_their_html_and_keep_their_dice_and_ranges(campaign):
    results = [
        {"range": [1, 3], "weight": 9, "text": "<p>A <b>pedlar</b>, @UUID[Item.a1]{lame}</p>"},
        {"range": [4, 5], "name": "[[/r 2d4]] wolves", "description": ""},
        {"range": [6.0, "6"], "text": "A&nbsp;god"},
    ]
    about = '<p>Coastal.</p><section class="secret">MARK</section>'
    table = {"name": "Road", "formula": "1d7", "description": about, "results": results}
    report = bring_files(campaign, {"road.json": json.dumps(table)})
    assert lines_of(campaign) == ("Road", "1d6", ROAD) and "rows end at 6" in said(report)
    assert records.find(campaign, "Road").body == "Coastal.\n%%MARK%%"


AZGAAR = {
    "burgs.csv": "Id,Burg,State,Population,Elevation (ft),Capital,Port\n1,Ion,Tegea,20000,30,capital,port\n"
    "2,Ion,Elis,900,5,capital,\n",
    "states.csv": "Id,State,Full Name,Form,Capital,Culture,Area mi2\n0,Neutrals,,,,,9\n"
    "1,Tegea,Kingdom of Tegea,Kingdom,Ion,Doric,500\n2,Elis,Elis,Duchy,Ion,Doric,70\n3,Pylos,,,,Doric,4\n",
    "religions.csv": 'Id,Name,Type,Form,Supreme Deity,Believers\n0,No religion,,,"",5\n'
    '1,Moon Way,Folk,Cult,"Mene, The Pale",1200\n2,Dark Way,Heresy,Cult,"Mene, The Pale",3\n'
    '3,Old Spirits,Folk,Animism,"",8\n',
    "relations.csv": ",Tegea,Elis,Pylos\nTegea,x,Suzerain,Rival\nElis,Vassal,x,Unknown\nPylos,Rival,Unknown,x\n",
}


@pytest.mark.parametrize("together", [True, False])
def test_azgaars_files_make_one_world_together_or_one_by_one(campaign, together):
    for name in [None] if together else AZGAAR:
        bring_files(campaign, AZGAAR if together else {name: AZGAAR[name]})
    kinds = sorted((record.kind, record.name) for record in everything(campaign))
    assert [name for _, name in kinds] == ["Mene", "Old Spirits", "Elis", "Pylos", "Tegea", "Ion", "Ion"]
    elis = records.find(campaign, "Elis")
    [capital] = [r for r in campaign.read.records(["place"]) if r.fields["nation"] == elis.id]
    assert (capital.fields["type"], capital.fields["elevation_ft"], capital.tags) == (
        "Village",
        5,
        ("capital",),
    )
    assert elis.fields["capital"] == f"[[Ion^{capital.short_id}]]" and "Ion" in links_of(
        campaign, "Kingdom of Tegea"
    )
    found = relations.of(campaign, id_of(campaign, "Tegea"))
    assert sorted(relations.sentence(campaign, r) for r in found) == [
        "Elis: vassal of Tegea",
        "Tegea: rival of Pylos",
    ]
    assert all(relation.secret for relation in found) and "Dark Way" in records.find(campaign, "Mene").body
