"""Clocks on any record: ticking, the calendar, secrecy, print and the wiki."""

import pytest

from pantheon_desktop.campaign import clocks, designs, records
from pantheon_desktop.campaign.world import clock as time
from pantheon_desktop.model.clocks import DAILY, MONTHLY, WEEKLY, Clock
from pantheon_desktop.model.designs import Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.rules.calendar import Date
from tests.audience import outputs
from tests.helpers import add, printed, text_of


def owner_of(campaign, *own, kind="faction"):
    return add(campaign, kind, "Red Hand", shared=True, clocks=[clock.as_row() for clock in own])


def counts(campaign):
    return [owned.clock.count for owned in clocks.all_clocks(campaign)]


def test_a_clock_stays_in_range_and_says_once_that_it_is_full(campaign):
    campaign.notice_listeners.append((said := []).extend)
    owner = owner_of(campaign, Clock("Arson", 2))
    for steps in (-1, 1, 1, 1):
        clocks.tick(campaign, owner.id, 0, steps)
    assert (counts(campaign), said) == ([2], ["The clock “Arson” is full."])
    assert campaign.read.log.shared(5) == [] and campaign.read.dangling() == {}
    campaign.undo()
    assert counts(campaign) == [1]


def test_the_calendar_ticks_days_weeks_and_months(campaign):
    time.go_to(campaign, campaign.calendar.number(Date(2024, 12, 30)))  # a Monday
    owner_of(campaign, *(Clock(ticks, 50, ticks=ticks) for ticks in (DAILY, WEEKLY, MONTHLY.lower(), "")))
    for _ in range(14):
        time.next_day(campaign, sleep=False)
    assert counts(campaign) == [14, 2, 1, 0]
    time.go_to(campaign, campaign.day + 63)
    assert counts(campaign) == [50, 11, 3, 0]
    campaign.undo()
    time.go_to(campaign, campaign.day - 5)
    assert counts(campaign) == [14, 2, 1, 0]


def test_a_copy_starts_empty_and_the_trash_does_not_tick(campaign):
    owner = owner_of(campaign, Clock("Arson", 9, 3, ticks=DAILY))
    records.duplicate(campaign, owner.id)
    records.change_all(campaign, "Trash", [owner.id], trashed=True)
    time.next_day(campaign, sleep=False)
    records.change_all(campaign, "Restore", [owner.id], trashed=False)
    assert counts(campaign) == [3, 1]


@pytest.mark.parametrize("layout", ["sheets", "book", "cards"])
def test_only_shared_clocks_are_printed_for_players(campaign, layout):
    owner = owner_of(campaign, Clock("Siege <b>", 6, 2, secret=False), Clock("Arson"), kind="character")
    players, gm = (text_of(printed(campaign, owner, layout=layout, for_gm=gm).pdf) for gm in (False, True))
    assert "Siege <b>" in players and "2 of 6" in players and "Arson" not in players
    assert "Arson" in gm and "0 of 4 (GM only)" in gm


def test_the_wiki_draws_shared_clocks(campaign):
    owner_of(campaign, Clock("Siege <script>", 6, 2, secret=False), Clock("Arson"))
    site = outputs.text_of(outputs.exported("html", campaign, False))
    assert 'stroke-dasharray="2 6"' in site and "Siege &lt;script&gt;" in site and "Arson" not in site


def test_a_gms_own_field_called_clocks_is_left_alone(campaign):
    own = Section("facts", (Field("clocks"), Field("leaning")), "Mine")
    designs.save(campaign, Design("nation", "Nation", "nation", sections=(own,)))
    nation = add(campaign, "nation", "Ion", clocks="Water clocks")
    assert all(section.fields for section in load_sheet(nation.sheet).sections)
    with pytest.raises(UserError, match="field of its own called Clocks"):
        clocks.save(campaign, nation.id, None, Clock("Arson"))
    assert "Water clocks" in text_of(printed(campaign, nation, for_gm=True).pdf)
