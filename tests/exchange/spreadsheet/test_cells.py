"""A cell is kept as it was written, unless it is plainly a number."""

import io
import zipfile

from tests.exchange.sources import bring_files, everything, said, workbook, zipped
from tests.helpers import fields_of


def test_labels_that_look_like_numbers_stay_as_written(campaign):
    rows = 'Name,Room,Bonus,Doors,Next,Price,People,Depth\nHall,1.10,+2,"3,10","3,5",2.5,"12,000",-3'
    report = bring_files(campaign, {"notes.csv": rows})
    assert fields_of(campaign, "Hall") == {
        "room": "1.10",
        "bonus": "+2",
        "doors": "3,10",
        "next": "3,5",
        "price": 2.5,
        "people": 12000,
        "depth": -3,
    }
    assert not said(report)


def test_where_a_number_was_due_the_cell_is_kept_and_quoted(campaign):
    rows = 'Name,Wealth,Stability,Military power\nKarak,1.10,+2,"3,10"'
    report = bring_files(campaign, {"nations.csv": rows})
    assert fields_of(campaign, "Karak") == {"wealth": "1.10", "stability": 2, "military_power": "3,10"}
    assert "not “1.10”" in said(report, "value") and "not “3,10”" in said(report, "value")


def test_thousands_with_a_point_are_never_taken_for_decimals(campaign):
    rows = [["Name", "Population", "Wealth"], ["Karak", "120.000", "45.000"], ["Ilmar", 1.125, "1.234"]]
    report = bring_files(campaign, {"nations.xlsx": workbook(A=rows)})
    assert fields_of(campaign, "Karak") == {"population": "120.000", "wealth": "45.000"}
    assert fields_of(campaign, "Ilmar") == {"population": 1.125, "wealth": "1.234"}
    assert said(report, "value").count("could be thousands or decimals") == 3


def test_a_workbooks_hidden_sheets_are_left_out_and_named(campaign):
    sheets = {name: [["Name"], [f"In {name}"]] for name in ("Shown", "Lookups", "Macros")}
    with zipfile.ZipFile(io.BytesIO(workbook(**sheets))) as book:
        files = {name: book.read(name).decode() for name in book.namelist()}
    for name, state in (("Lookups", "hidden"), ("Macros", "veryHidden")):
        files["xl/workbook.xml"] = files["xl/workbook.xml"].replace(f'"{name}"', f'"{name}" state="{state}"')
    report = bring_files(campaign, {"a.xlsx": zipped(files)})
    assert [record.name for record in everything(campaign)] == ["In Shown"]
    assert all(f"“{name}”: It is hidden" in said(report, "skipped") for name in ("Lookups", "Macros"))
