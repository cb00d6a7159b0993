"""The people, places and scenes that a quest and a plot have in common."""

from pantheon_desktop.rules.adventures.draft import Draft, read_aloud, sentences


def add_town_and_contact(draft: Draft, **home: object) -> None:
    town, contact = draft.roles["town"], draft.roles["contact"]
    draft.add("town", "place", town.card["is"], "" if home else "land", type="Town", **home)
    draft.add("contact", "character", sentences(contact.card["job"], contact.text))


def add_town_scene(draft: Draft, news: str = "", prologue: str = "") -> None:
    """Add the scene in which the heroes gather rumours and find their informant."""
    town, contact = draft.roles["town"].card, draft.roles["contact"].card
    notes = sentences(town["notes"], "Give each conversation one rumour.", news)
    draft.add_scene(
        "town scene",
        town.name,
        "town",
        [
            prologue,
            read_aloud(town["sight"]),
            notes,
            "Sooner or later, everyone says to ask {contact}.",
            read_aloud(contact["sight"]),
        ],
        {"contact": contact["wants"]},
        [*town.ways, *contact.ways],
    )


def add_road(draft: Draft, to: str) -> None:
    """Add the journey to the place that has the role `to`."""
    card, beast = draft.roles["road"].card, draft.roles["beast"]
    draft.add_foe("beast", card["foe is"], "land")
    draft.add_encounter(
        "road fight",
        f"{beast.name} at {card.name.replace('The ', 'the ', 1)}",
        "land",
        "The heroes need only get past. Nothing here fights to the death, or follows them far.",
        {"beast": beast.count},
    )
    draft.add_scene(
        "road scene",
        card.name,
        "",
        [
            read_aloud(card["sight"]),
            f"This is the only way to {{{to}}}. Let a different hero lead each trial. "
            "If either goes badly, they must fight {beast}.",
        ],
        {"beast": beast.card["foe wants"] or "No strangers on this road"},
        card.ways,
        "road fight",
    )
