"""Statistics that still stand as the sheet began, which outputs leave out."""

from pantheon_desktop.model.records import UNCLAIMED, Fields
from pantheon_desktop.model.sheets import Sheet
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_system


def unset_statistics(sheet: Sheet, fields: Fields, rules: Rulebook) -> set[str]:
    """Return the keys of all the statistics and what the rules derive from them, if nobody has set any.

    Once one is changed, the others are taken as meant. So are those of a hero who has a player.
    """
    statistics = [
        field
        for section in sheet.sections
        for field in section.fields
        if section.layout in ("ratings", "track") and field.type not in ("table", "prose")
    ]
    by_the_rules = load_system(sheet.system, rules).starting_fields(sheet.kind) if sheet.system else {}
    starts = [field.default for field in statistics]
    # What is kept in pencil, such as hit points, starts at another field's figure.
    is_set = (
        fields.get(field.key)
        not in (None, "", *(starts if field.pencil and field.default is None else [field.default]))
        for field in statistics
        if fields.get(field.key) != by_the_rules.get(field.key)
    )
    if fields.get("player") not in (None, "", UNCLAIMED) or any(is_set):
        return set()
    derived = (field for field in sheet.fields.values() if field.type == "derived" and not field.formula)
    return {field.key for field in (*statistics, *derived)}
