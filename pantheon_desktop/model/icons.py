"""The little signs on pins and graphs, by name."""

ICONS = ("dot", "town", "castle", "port", "temple", "forest", "mountain", "water", "cave", "ruin", "person",
         "beast", "star", "treasure", "flag", "danger", "map")  # fmt: skip
_BY_PLACE = {
    "city": "castle", "town": "town", "village": "town", "port": "port", "island": "water", "forest": "forest",
    "mountain": "mountain", "ruin": "ruin", "lair": "cave", "holy place": "temple",
}  # fmt: skip
_BY_KIND = {
    "character": "person", "creature": "beast", "deity": "star", "nation": "castle", "item": "treasure",
    "map": "map", "event": "flag", "adventure": "flag", "scene": "flag", "encounter": "danger", "spell": "star",
    "faction": "flag",
}  # fmt: skip


def icon_for(kind: str, place_type: object = None) -> str:
    return _BY_KIND.get(kind) or _BY_PLACE.get(str(place_type).lower(), "dot")
