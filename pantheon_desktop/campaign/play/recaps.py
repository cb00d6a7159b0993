"""Drafting a game session's recap from its log."""

from collections import Counter, defaultdict

from pantheon_desktop.audience.player_filter import is_public
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play.ledgers import RETIREMENT_TOPIC
from pantheon_desktop.campaign.public_log import still_known
from pantheon_desktop.campaign.reveal_wording import LEARNED
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record, rows_field
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import counted, listed, signed

# Single rolls and blows are left to the log.
_HEADINGS = {
    "scene": "What happened",
    "outcome": "What happened",
    "note": "What happened",
    RETIREMENT_TOPIC: "What happened",
    "reveal": "What they learned",
    "secret": "What they learned",
    "goal": "Rewards",
    "ledger": "Rewards",
    "spent": "Spent",
    "standing": "The gods",
}


def _as_markdown(lines: list[tuple[str, str]], company: list[str]) -> str:
    parts = [f"With {listed(company)}."] if company else []
    for heading in dict.fromkeys(_HEADINGS.values()):
        if own := [text for topic, text in lines if _HEADINGS.get(topic) == heading and text]:
            parts.append(f"## {heading}\n\n" + "\n".join(f"- {text.removeprefix(LEARNED)}" for text in own))
    return "\n\n".join(parts)


def _net_rewards(campaign: Campaign, entries: list[LogEntry]) -> list[tuple[str, str]]:
    """Return a line for what each hero gained and one for what they spent, in place of every award and purchase."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in filter(_is_plain_ledger, entries):
        totals[str(entry.record)][entry.data["field"]] += entry.data["change"]
    lines = []
    for hero, own in totals.items():
        by_topic = defaultdict(list)
        for key, change in own.items():
            gain = -change if key in campaign.system.costs else change
            if gain > 0:
                by_topic["ledger"].append(f"{Field(key).title} {signed(change)}")
            elif gain < 0:
                by_topic["spent"].append(f"{Field(key).title} {-gain}")
        lines += [
            (topic, f"{campaign.name_of(hero)}: {', '.join(parts)}") for topic, parts in by_topic.items()
        ]
    return lines


def _is_plain_ledger(entry: LogEntry) -> bool:
    return entry.topic == "ledger" and not entry.data.get("corrected")


def draft(campaign: Campaign, session: Record) -> tuple[str, str]:
    """Return the GM's recap and the players'. Theirs is made only of rows marked as known to them."""
    entries = campaign.read.log.during(session.id)[::-1]
    company = [
        entry
        for row in rows_field(session.fields, "present")
        if (entry := campaign.read.summary(str(row.get("who"))))
    ]
    lines = [(entry.topic, entry.text) for entry in entries if not _is_plain_ledger(entry)]
    for_gm = _as_markdown(lines + _net_rewards(campaign, entries), [hero.title for hero in company])
    if rolled := sum(entry.topic == "roll" for entry in entries):
        for_gm += f"\n\nThe log has {counted(rolled, 'roll')}."
    shared = [entry for entry in entries if entry.shared]
    known = [
        (e.topic if e.topic in _HEADINGS else "note", still_known(campaign, e))
        for e in shared
        if not _is_plain_ledger(e)
    ]
    # What was revealed, hidden and revealed again is told once.
    known = [line for at, line in enumerate(known) if line[0] != "secret" or line not in known[:at]]
    # A hero who has since been hidden may also have been renamed.
    earned = [e for e in shared if _is_plain_ledger(e) and is_public(campaign.read.get(str(e.record)))]
    known += [(topic, public_text(text)) for topic, text in _net_rewards(campaign, earned)]
    return for_gm.strip(), _as_markdown(known, [public_text(hero.title) for hero in company if hero.shared])
