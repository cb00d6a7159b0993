"""Telling a turn's results in sentences: the news that everyone hears, and the truth behind it."""

import re
from functools import cache
from typing import Any

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import signed
from pantheon_desktop.model.values import secret_fields
from pantheon_desktop.resource_files import read_toml_file, resource
from pantheon_desktop.rules.contest import state
from pantheon_desktop.rules.contest.results import (
    BLESS,
    REVEAL,
    Fortune,
    MiracleWorked,
    Result,
    RivalChanged,
    SchemeTested,
    Test,
    WarFought,
)
from pantheon_desktop.rules.contest.state import WAR, Scheme

_SLOT = re.compile(r"\{(\w+)\}")


class Told(Struct, frozen=True):
    """One result in words. Texts may hold links."""

    topic: str
    truth: str  # for the GM
    news: str = ""  # what everyone hears, if anything
    is_rumour: bool = False
    working: str = ""  # how the dice were read
    milestone: str = ""  # what it was, if the rivals gain one
    nations: tuple[str, ...] = ()
    named: tuple[str, ...] = ()  # the ids of what the news names, but for a champion whom it reveals
    is_event: bool = True  # False if nothing came of it


@cache
def _words() -> dict[str, Any]:
    return read_toml_file(resource("contest_words.toml"))


def link_to(campaign: Campaign, record_id: str) -> str:
    entry = campaign.read.summary(record_id)
    if not entry:
        return "a forgotten land"
    return link_for(campaign.read, entry).source() if entry.name else entry.title


def aim_of(campaign: Campaign, scheme: Scheme) -> str:
    """Word a scheme so that it follows "to", as in "buy the court in Ion"."""
    return f"{scheme.kind[:1].lower()}{scheme.kind[1:]} in {link_to(campaign, scheme.nation)}"


def _changed(rating: str, change: tuple[int, int]) -> str:
    before, after = change
    verb = "stays at" if before == after else "rises to" if after > before else "falls to"
    return f"{Field(rating).title} {verb} {after}"


def _needs(test: Test) -> str:
    return {1: "cannot fail", 6: "needs a 6"}.get(test.needs, f"needs {test.needs} or more")


def _working(test: Test) -> str:
    (first, start), *others = test.terms
    terms = (
        f"{'−' if n < 0 else '+'} {Field(key).title} {abs(n)}".replace("  ", " ") for key, n in others if n
    )
    return f"{' '.join([f'{Field(first).title} {start}', *terms])}: {_needs(test)}"


class Teller:
    """Words the results of one turn. It prefers sentences that are not in `told_lately`, or come early in it."""

    def __init__(self, campaign: Campaign, told_lately: str = "") -> None:
        self._campaign, self._told_lately = campaign, told_lately

    def _link(self, record_id: str) -> str:
        return link_to(self._campaign, record_id)

    def _known_as(self, nation: Record, key: str) -> str:
        """Return the id of a nation's ruler or capital, unless that is more secret than the nation, or dead."""
        named = nation.fields.get(key)
        record = self._campaign.read.get(named) if is_id(named) else None
        if not record or record.trashed or record.fields.get("status", "Active") != "Active":
            return ""
        is_open = record.shared and key not in secret_fields(nation.fields)
        return record.id if is_open or not nation.shared else ""

    def _news(self, dice: Dice, group: str, key: str, **ids: str) -> dict[str, Any]:
        """Draw a sentence, and return the parts of a Told that it gives."""
        nations = tuple(ids[slot] for slot in ("nation", "other") if ids.get(slot))
        if nations:
            nation = self._campaign.record(nations[0])
            ids |= {slot: self._known_as(nation, slot) for slot in ("ruler", "capital")}
        usable = [line for line in _words()[group][key] if all(map(ids.get, _SLOT.findall(line)))]
        last_told = {line: self._told_lately.rfind(max(_SLOT.split(line), key=len)) for line in usable}
        line = pick(dice, [line for line in usable if last_told[line] == min(last_told.values())])
        self._told_lately += line
        named = (*nations, *(ids[slot] for slot in _SLOT.findall(line)))
        return {
            "news": _SLOT.sub(lambda slot: self._link(ids[slot[1]]), line),
            "nations": nations,
            "named": named,
        }

    def tell(self, result: Result, dice: Dice) -> Told:
        match result:
            case MiracleWorked():
                return self._miracle(result, dice)
            case RivalChanged():
                return self._rival(result)
            case SchemeTested():
                return self._scheme(result, dice)
            case WarFought():
                return self._war(result, dice)
            case Fortune():
                return self._fortune(result, dice)
        truth, milestone = "The threat draws nearer: a milestone for the rivals.", "The threat drew nearer"
        return Told("The threat", truth, milestone=milestone, **self._news(dice, "other", "threat"))

    def _miracle(self, result: MiracleWorked, dice: Dice) -> Told:
        kind, target, scheme = result.miracle.kind, result.miracle.target, result.scheme
        if kind == BLESS or not scheme:
            leaning = signed(result.leaning) if result.leaning else "0"
            truth = f"The gods bless {self._link(target)}: its Leaning is now {leaning}."
            return Told("The miracle", truth, **self._news(dice, "other", "bless", nation=target))
        champion, aim = self._link(target), aim_of(self._campaign, scheme)
        if kind != REVEAL:
            return Told(
                "The miracle", f"The gods hinder {champion}’s scheme to {aim}.", nations=(scheme.nation,)
            )
        news = f"The gods sent their champions a vision: {champion} means to {aim}."
        truth = f"The players know of {champion}’s scheme now, and can hinder it."
        return Told("The miracle", truth, news, nations=(scheme.nation,), named=(scheme.nation,))

    def _rival(self, result: RivalChanged) -> Told:
        champion, scheme = self._link(result.champion), result.scheme
        aim = aim_of(self._campaign, scheme) if scheme else "serve their god"
        truth = {
            "begins": f"{champion} begins a scheme to {aim}.",
            "falls": f"With {champion} out of the contest, the scheme to {aim} comes to nothing.",
            "replaced": f"A new champion takes the place of {champion}, and sets out to {aim}.",
        }[result.change]
        return Told("Schemes", truth, nations=(scheme.nation,) if scheme else ())

    def _scheme(self, result: SchemeTested, dice: Dice) -> Told:
        campaign, scheme, working = self._campaign, result.scheme, _working(result.test)
        champion, aim = self._link(result.champion), aim_of(campaign, scheme)
        if result.lands:
            if result.harms == WAR:
                key, harm = (
                    (WAR, f"War with {self._link(result.enemy)}") if result.enemy else ("no_war", "No war")
                )
            else:
                key, harm = result.harms, _changed(result.harms, result.change)
            truth = f"{champion}’s scheme to {aim} has landed. {harm}, Leaning −1, and a milestone for the rivals."
            if result.following:
                truth += f" Next: {aim_of(campaign, result.following)}."
            news = self._news(dice, "landed", key, nation=scheme.nation, other=result.enemy)
            return Told("Schemes", truth, working=working, milestone=f"{champion} managed to {aim}", **news)
        verb = "advances the scheme" if result.test.succeeds else "gets no further with the scheme"
        truth = f"{champion} {verb} to {aim}: {scheme.count}\u00a0of\u00a0{scheme.size}."
        if not result.slips:
            return Told(
                "Schemes", truth, working=working, nations=(scheme.nation,), is_event=result.test.succeeds
            )
        harms = state.kind_named(state.scheme_kinds(campaign.rules), scheme.kind).harms
        news = self._news(dice, "rumour", harms, nation=scheme.nation)
        return Told("Schemes", f"{truth} A true rumour slips.", is_rumour=True, working=working, **news)

    def _war(self, result: WarFought, dice: Dice) -> Told:
        sides = result.attacker, result.defender
        working = ". ".join(
            f"{self._campaign.name_of(side)}, {_working(test)}"
            for side, test in zip(sides, result.tests, strict=True)
        )
        first, second = (result.winner, result.loser) if result.winner else sides
        key = "ceded" if result.province else result.end
        news = self._news(dice, "war", key, nation=first, other=second, province=result.province)
        if not result.winner:
            end = "Their war ends." if result.end == "truce" else "Their war goes on."
            truth = f"Neither {self._link(first)} nor {self._link(second)} prevails. {end}"
        else:
            truth = f"{self._link(second)} is defeated: {_changed('stability', result.change)}."
            if result.province:
                truth += f" The war ends, and {self._link(result.province)} passes to {self._link(first)}."
            elif result.end == "peace":
                truth += " The war ends, and no border moves."
        return Told("Wars", truth, working=working, **news)

    def _fortune(self, result: Fortune, dice: Dice) -> Told:
        before, after = result.change
        where = (
            ("other", "holds") if before == after else ("rises" if after > before else "falls", result.rating)
        )
        return Told(
            "Fortune",
            f"In {self._link(result.nation)}, {_changed(result.rating, result.change)}.",
            working=f"{Field(result.rating).title} {before} moves one step toward the die",
            is_event=before != after,
            **self._news(dice, *where, nation=result.nation),
        )
