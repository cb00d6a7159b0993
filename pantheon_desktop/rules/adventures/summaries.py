"""What the preview says of a proposed adventure."""

from collections import Counter

from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.adventures.draft import Draft, sentences

# For each part, the parts of its card to show openly, and then in the GM's colour.
_SHOWN = {
    "quest": (("speech",), ("why",)),
    "plot": (("sign",), ("plan",)),
    "town": (("sight",), ()),
    "contact": (("sight",), ()),
    "road": (("sight",), ()),
    "people": (("is", "custom"), ()),
    "guardian": (("is", "harm"), ("truth",)),
    "hideout": (("is",), ()),
    "hirelings": (("is",), ()),
}
_ROLES = {
    "speaker": "Speaks for the people.",
    "employer": "Asks for the heroes’ help.",
    "villain": "Is behind it all.",
}


def describe(draft: Draft, key: str) -> tuple[str, str]:
    """Return a few sentences on one part, and its secret."""
    part = draft.roles[key]
    if key in _SHOWN:
        detail, secret = (sentences(*(part.card[name] for name in names)) for names in _SHOWN[key])
    elif key == "agent":
        detail, secret = (draft.roles["plot"].card[name] for name in ("agent is", "weakness"))
    elif key == "origin":
        detail, secret = "", part.origin.trouble if part.origin else ""
    else:
        detail, secret = _ROLES.get(key, part.text), ""
    is_own = bool(part.id) and key != "god"
    return draft.plain(sentences("From your campaign." if is_own else "", detail)), draft.plain(secret)


def outline(draft: Draft) -> str:
    """List the scenes in order, and count the other records that would be made."""
    scenes = " → ".join(scene.name for scene in draft.scenes.values())
    kinds = Counter(
        record.kind for record in draft.records.values() if record.kind not in ("scene", "adventure")
    )
    made = listed([counted(count, "god" if kind == "deity" else kind) for kind, count in kinds.items()])
    return f"{scenes}\nWith {made}, all GM only, as one step that you can undo."
