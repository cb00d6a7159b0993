"""Drafting a game session's recap from its log."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import Record, rows
from pantheon_desktop.model.text import counted, listed

# Single rolls and blows are left to the log.
_HEADINGS = {
    "scene": "What happened",
    "outcome": "What happened",
    "note": "What happened",
    "fate": "What happened",
    "reveal": "What they learned",
    "goal": "Rewards",
    "ledger": "Rewards",
    "standing": "The gods",
}


def _written(lines: list[tuple[str, str]], company: list[str]) -> str:
    parts = [f"With {listed(company)}."] * bool(company)
    for heading in dict.fromkeys(_HEADINGS.values()):
        if own := list(
            dict.fromkeys(text for topic, text in lines if _HEADINGS.get(topic) == heading and text)
        ):
            parts.append(f"## {heading}\n\n" + "\n".join(f"- {text}" for text in own))
    return "\n\n".join(parts)


def draft(campaign: Campaign, session: Record) -> tuple[str, str]:
    """The GM's version and the players'. Theirs is made only of rows marked as known to them."""
    entries = campaign.read.log.during(session.id)[::-1]
    company = [
        entry
        for row in rows(session.fields, "present")
        if (entry := campaign.read.entry(str(row.get("who"))))
    ]
    for_gm = _written([(entry.topic, entry.text) for entry in entries], [hero.title for hero in company])
    if rolled := sum(entry.topic == "roll" for entry in entries):
        for_gm += f"\n\nThe log has {counted(rolled, 'roll')}."
    known = [
        (
            entry.topic if entry.topic in _HEADINGS else "note",
            public_text(entry.data.get("public", entry.text)),
        )
        for entry in entries
        if entry.shared
    ]
    return for_gm.strip(), _written(known, [public_text(hero.title) for hero in company if hero.shared])
