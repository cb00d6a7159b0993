from msgspec.structs import replace
from PIL import Image

from pantheon_desktop.rules.calendar import Date, Month
from tests.helpers import add


def test_the_toolbar_moves_time_with_one_click(gm):
    gm.blank("agon-d6")
    gm.click("Night")
    gm.click("Dawn")
    clock = gm.find("2 January 1").parent()
    assert [time for time, button in clock.times.items() if button.is_current] == ["Dawn"]
    before = clock.moon.phase
    gm.click(clock.moon)
    assert (clock.moon.phase, gm.campaign.time_of_day) == ((before + 1) % 8, "Night")
    gm.press("Ctrl+Z")
    assert clock.date.text() == "2 January 1"


def test_an_event_is_added_from_the_month_and_recurs_in_year_4200(gm):
    gm.blank("pantheon")
    gm.click("1 January 1")
    gm.click(gm.page.month, at=gm.page.month.cell(Date(1, 1, 9)).center())
    for key in ("Right", "PgDown", "Down", "Return"):
        gm.press(key)
    gm.type("Feast\n")
    gm.fill("Repeats", "every YEAR\n")
    assert gm.record("Feast").fields == {"date": "8 February 1", "repeats": "Every year"}
    gm.command("open_calendar")
    gm.fill("Go to a date", "Feb 4200\n")
    assert [day for day, own in gm.page.month.days.items() if own] == [Date(4200, 2, 8)]
    gm.click("Make this today")
    assert gm.campaign.today == Date(4200, 2, 1)


def test_the_timeline_filters_and_the_table_sorts_by_the_calendar(gm):
    gm.blank("pantheon")
    ion = add(gm.campaign, "nation", "Ion")
    for name, date in (("B", "9 April 10"), ("A", "10 March 9"), ("C", "−3")):
        add(gm.campaign, "event", name, date=date, place=ion.id if name == "B" else None)
    gm.command("open_timeline")
    assert [one and one.title for one in gm.page.rows.rows] == ["C", None, "A", "B"]
    gm.fill("About", "ion\n")
    assert [one and one.title for one in gm.page.rows.rows] == [None, "B"]
    gm.window.bridge.go("shelf:event")
    gm.page.model.sort(1)
    assert [gm.campaign.name_of(key) for key in gm.page.model.ids] == ["C", "A", "B"]


def test_the_calendar_editor_says_what_will_happen_to_dates(gm):
    gm.blank("pantheon")
    add(gm.campaign, "event", "Storm", date="31 January 5")
    add(gm.campaign, "event", "Feast", date="3 March 5")
    gm.command("edit_calendar")
    dialog, months = gm.dialog, gm.find("Months", gm.dialog)
    for at, position, text in ((0, 1, "30\n"), (2, 0, "Windmonth\n")):
        gm.click_row(months, at, position)
        gm.type(text)
    gm.qtbot.waitUntil(lambda: "3 March 5 → 3 Windmonth 5" in dialog.effect.text())
    assert "no day for Storm (31 January 5)" in dialog.effect.text()
    gm.click("Use this calendar", dialog)
    assert gm.record("Feast").fields["date"] == "3 Windmonth 5"


def test_a_moon_keeps_its_date_while_months_are_renamed_and_removed(gm):
    gm.blank("pantheon")
    gm.command("edit_calendar")
    months = gm.find("Months", gm.dialog)
    gm.click_row(months, 0, 0)
    gm.type("Hammer\n")
    months.set_current(5, 0)
    gm.press("Delete")
    gm.click("Use this calendar", gm.dialog)
    calendar = gm.campaign.calendar
    assert (len(calendar.months), calendar.show(calendar.moons[0].new_on)) == (11, "6 Hammer 2000")


def test_the_timeline_quotes_an_events_first_words_and_not_its_code(gm):
    gm.blank("pantheon")
    body = f"%%plugin\n{'INPUT[x] ' * 900}\n%%\n# Overview\n\nLanterns **float** out."
    add(gm.campaign, "event", "Feast", body, date="3 March 5")
    gm.command("open_timeline")
    assert gm.page.opening(gm.page.rows.rows[1]) == "Lanterns float out."


def test_a_large_portrait_is_read_while_the_window_goes_on(gm, tmp_path):
    Image.effect_noise((900, 900), 90).save(tmp_path / "large.png")
    portrait = gm.sample("ionian-boar").open("Theron").parts[0]
    before = gm.record("Theron").fields.get("portrait")
    portrait.load(tmp_path / "large.png")
    assert gm.record("Theron").fields.get("portrait") == before
    gm.command("open_calendar")
    gm.qtbot.waitUntil(lambda: gm.record("Theron").fields.get("portrait") != before, timeout=30_000)


def test_the_keyboard_lands_on_the_month_and_on_the_map(gm):
    gm.sample("ionian-boar").command("open_calendar")
    assert gm.page.month.hasFocus()
    gm.open("Map of Ion")
    gm.press("Ctrl+2")
    assert gm.page.workspace.view.hasFocus()


def test_a_month_is_moved_by_the_keyboard_and_its_dates_follow(gm):
    gm.blank("pantheon")
    gm.command("edit_calendar")
    for keys in ("Alt+Up", "Alt+Down", "Alt+Down"):
        gm.press(keys)
    gm.click("Use this calendar", gm.dialog)
    assert [month.name for month in gm.campaign.calendar.months[:3]] == ["February", "March", "January"]
    assert gm.campaign.today == gm.campaign.calendar.read("1 January 1") == Date(1, 3, 1)


def test_a_month_of_one_day_is_no_larger_than_another_day(gm):
    gm.blank("freeform").command("open_calendar")
    month, usual = gm.page.month, gm.page.month.cell(Date(1, 1, 1))
    calendar = replace(gm.campaign.calendar, months=(Month("Feast", 1, extra=True), Month("Thaw", 30)))
    feast = Date(1, 1, 1)
    month.show_month(calendar, {feast: []}, feast, feast)
    gm.settle()
    assert month.cell(feast).width() == usual.width()
    assert month.cell(feast).height() < 1.5 * usual.width()
