import pytest

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import designs
from pantheon_desktop.model.designs import read_design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.rules.systems.freeform import D20_CHARACTER, D20_CREATURE, OLD_SCHOOL
from pantheon_desktop.ui.designer.dialog import DesignerDialog
from pantheon_desktop.ui.designer.rows import as_row, from_row
from tests.campaign.test_designs import ship
from tests.helpers import add


def enter(gm, rows, at, cells):
    for position, text in cells.items():
        gm.click_row(rows, at, position)
        gm.type(f"{text}\n" if text else "")


def test_a_new_kind_is_designed_filled_in_rolled_and_changed(gm):
    gm.blank("pantheon")
    gm.command("design_kind")
    gm.type("Ship")
    dialog, rows = gm.dialog, gm.dialog.editors[0].rows
    enter(gm, rows, 0, {0: "Oars", 1: "number", 2: "0 to 50", 3: "1d6 + Sails", 4: "20", 6: ""})
    gm.qtbot.waitUntil(lambda: "needs a number called Sails" in dialog.error.text())
    enter(gm, rows, 0, {3: "1d6 + Oars"})
    enter(gm, rows, 1, {0: "Cargo", 5: ""})
    gm.qtbot.waitUntil(lambda: "cargo" in dialog.preview.sheet.fields)
    gm.click("Use this sheet", dialog)
    assert [field.title for field in gm.page.model.columns][:2] == ["Name", "Oars"]
    gm.click("New ship")
    gm.type("Argo\n")
    gm.fill("Cargo", "Fleece\n")
    gm.click("Roll Oars")
    assert gm.window.dice.loaded.check.dice_label == "1d6 + 20"
    gm.restart()
    gm.open("Argo")
    gm.command("design_sheet")
    enter(gm, gm.dialog.editors[0].rows, 1, {0: "Hold"})
    gm.click("Use this sheet", gm.dialog)
    assert gm.find("Hold").text() == "Fleece" and gm.page.sheet.fields["hold"].gm_only
    gm.window.tabs.setFocus()
    gm.press("Ctrl+Z")
    assert gm.find("Cargo").text() == "Fleece"


def test_the_old_school_sheet_passes_through_the_designer_unchanged(gm):
    gm.blank("freeform")
    gm.window.bridge.go("shelf:party")
    gm.click("Change the sheet…")
    gm.choose(gm.find("Open, save or remove", gm.dialog), "Open the old-school")
    gm.click("Use this sheet", gm.dialog)
    shipped = designs.read_file(OLD_SCHOOL)
    assert designs.current(gm.campaign, "character") == shipped
    for section in shipped.sections:
        for field in section.fields:
            edited, _ = from_row(gm.campaign, as_row(field) | {"touched": True}, section.layout)
            assert as_row(edited) | {"original": ""} == as_row(field) | {"original": ""}
            assert (edited.key, edited.default) == (field.key, field.default)


@pytest.mark.parametrize(
    ("details", "limits"),
    [("3-18", (3, 18)), ("From -3 to 3", (-3, 3)), ("1+", (1, None)), ("up to 6", (None, 6)), ("lots", None)],
)
def test_a_range_as_people_type_it(campaign, details, limits):
    row = {"name": "Oars", "type": "Number", "details": details}
    if limits is None:
        with pytest.raises(UserError, match="are its range"):
            from_row(campaign, row, "facts")
    else:
        field, _ = from_row(campaign, row, "facts")
        assert (field.min, field.max) == limits


def designing_a_ship(gm, *fields, **values):
    gm.blank("pantheon")
    designs.save(gm.campaign, ship(*fields))
    add(gm.campaign, "ship", "Argo", shared=True, **values)
    gm.open("Argo")
    gm.command("design_sheet")
    return gm.dialog.editors[0].rows


def seen(gm):
    return player_view(gm.record("Argo"), gm.campaign.read).fields


@pytest.mark.parametrize("at", [0, 1], ids=["renamed", "added"])
def test_a_field_that_takes_in_unseen_values_starts_gm_only(gm, at):
    rows = designing_a_ship(gm, Field("flag"), cargo="The fleece")
    enter(gm, rows, at, {0: "Cargo"})
    gm.click("Use this sheet", gm.dialog)
    assert gm.find("Cargo").text() == "The fleece" and seen(gm) == {}
    gm.command("design_sheet")
    enter(gm, gm.dialog.editors[0].rows, at, {5: ""})
    gm.qtbot.waitUntil(lambda: "Players will now see Cargo" in gm.dialog.secrecy.text())
    gm.click("Use this sheet", gm.dialog)
    assert seen(gm) == {"cargo": "The fleece"}


def test_a_sheet_file_does_not_open_a_gm_only_field(gm, tmp_path):
    designing_a_ship(gm, Field("cargo", gm_only=True), cargo="The fleece")
    designs.write_file(ship(Field("cargo"), Field("flag")), tmp_path / "ship")
    gm.dialog.load(tmp_path / "ship")
    gm.click("Use this sheet", gm.dialog)
    assert "flag" in gm.page.sheet.fields and seen(gm) == {}


def test_values_follow_a_rename_though_a_new_field_takes_the_old_name(gm):
    rows = designing_a_ship(gm, Field("cargo"), cargo="Wine")
    enter(gm, rows, 0, {0: "Hold"})
    enter(gm, rows, 1, {0: "Cargo"})
    gm.click("Use this sheet", gm.dialog)
    assert gm.record("Argo").fields == {"hold": "Wine"}


def test_escape_closes_the_designer_only_while_nothing_would_be_lost(gm):
    enter(gm, designing_a_ship(gm, Field("flag")), 1, {0: "Cargo"})
    gm.press("Esc")
    assert "not in use yet" in gm.dialog.error.text()
    gm.click("Cancel", gm.dialog)
    gm.command("design_sheet")
    gm.press("Esc")
    assert not gm.window.findChildren(DesignerDialog)


@pytest.mark.parametrize("shipped", [False, True])
def test_a_sheet_from_the_designer_keeps_its_id_when_read_back(gm, shipped):
    """Importing an export refuses a sheet whose id does not fit it."""
    gm.blank("freeform")
    gm.window.bridge.go("shelf:party")
    gm.click("Change the sheet…")
    if shipped:
        gm.choose(gm.find("Open, save or remove", gm.dialog), "Open the old-school")
    else:
        gm.choose(gm.find("Add a section", gm.dialog), "A list or table")
        enter(gm, gm.dialog.editors[0].rows, 0, {0: "Loot", 2: "Thing, Bulk (number)", 4: "Rope | 1"})
    gm.click("Use this sheet", gm.dialog)
    stored = gm.campaign.designs["character"]
    assert read_design(stored.fields["design"]).id == stored.id


def test_tab_takes_a_begun_choice_and_goes_on_to_the_next_cell(gm):
    rows = designing_a_ship(gm, Field("oars"))
    gm.click_row(rows, 0, 1)
    gm.type("num")
    gm.press("Tab")
    gm.type("1 to 50\n")
    gm.click("Use this sheet", gm.dialog)
    assert (gm.page.sheet.fields["oars"].type, gm.page.sheet.fields["oars"].max) == ("number", 50)


@pytest.mark.parametrize(
    ("details", "made"),
    [("0 to 12", ("number", 12, ())), ("Lawful, Chaotic", ("text", None, ("Lawful", "Chaotic")))],
)
def test_a_range_makes_a_number_where_no_type_is_chosen(campaign, details, made):
    field, _ = from_row(campaign, {"name": "Torches", "details": details}, "facts")
    assert (field.type, field.max, field.choices) == made


@pytest.mark.parametrize("path", [D20_CHARACTER, D20_CREATURE, OLD_SCHOOL], ids=lambda path: path.stem)
def test_the_shipped_sheets_can_be_typed_from_nothing(campaign, path):
    def meaning(field):
        columns = [(c.title, c.type, c.formula, c.signed, c.total, c.default) for c in field.columns]
        settings = (
            field.formula,
            field.dice,
            field.rolled,
            field.refresh,
            field.role,
            field.signed,
            field.pencil,
        )
        return field.title, field.type, field.min, field.max, field.is_described, settings, columns

    for section in designs.read_file(path).sections:
        for field in section.fields:
            typed = {key: cell for key, cell in as_row(field).items() if key != "original"}
            assert meaning(from_row(campaign, typed, section.layout)[0]) == meaning(field)


def test_fields_that_the_program_reads_get_its_keys(campaign):
    stock, _ = from_row(campaign, {"name": "One of many", "type": "Tick box"}, "facts")
    gear, _ = from_row(campaign, {"name": "Gear", "details": "Item, Weight (lb) (decimal)"}, "table")
    assert (stock.key, [column.key for column in gear.columns]) == ("stock", ["name", "weight_lb"])


def test_a_formula_is_typed_mended_and_follows_a_rename(gm):
    rows = designing_a_ship(gm, Field("oars", "number"), Field("ram", "roll"), oars=50, ram="1d6 + Oars / 10")
    dialog = gm.dialog
    enter(gm, rows, 2, {0: "Speed", 2: "= Oars / 4 + Speed"})
    gm.qtbot.waitUntil(lambda: "Speed needs Speed" in dialog.error.text())
    gm.fill("Details of the field", "=Oars / 4\n", dialog)
    gm.click("Show its sign, as +2", dialog)
    enter(gm, rows, 0, {0: "Rowers"})
    gm.fill("A rolled character gets", "5d10\n", dialog)
    gm.click("Use this sheet", dialog)
    fields = gm.page.sheet.fields
    assert (fields["speed"].formula, fields["rowers"].rolled) == ("Rowers / 4", "5d10")
    assert (gm.find("Speed").text(), gm.find("Ram").text()) == ("+12.5", "1d6 + 5")
    gm.click("Ram")
    assert gm.find("Ram").text() == "1d6 + Rowers / 10"
