"""Hit points, and what saves, resistances and temporary hit points do to a blow."""

from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.systems.freeform.figures import Figures

_KEYS = ("hit_points", "max_hit_points")
_TREATED = {"immunities": "immune to", "resistances": "resistant to", "vulnerabilities": "vulnerable to"}


def hit_points_in(fields: Fields) -> tuple[int, int] | None:
    """Return what is left, and out of how much. Where the sheet has only one of the two, it stands for both."""
    given = [fields[key] for key in _KEYS if type(fields.get(key)) is int]
    return (given[0], given[-1]) if given else None


def _values(combatant: Combatant) -> Fields:
    """Work out the sheet's formulas only if hit points need them, since a fight asks at every step."""
    fields = load_sheet(combatant.sheet).fields
    for key in _KEYS:
        if key in fields and fields[key].formula:
            return combatant.values
    return combatant.fields


def hit_points(combatant: Combatant) -> tuple[int, int] | None:
    return hit_points_in(_values(combatant))


def is_down(combatant: Combatant) -> bool:
    points = hit_points(combatant)
    return points is not None and points[0] <= 0


def temporary_key(combatant: Combatant) -> str:
    return next((field.key for field in load_sheet(combatant.sheet).with_role("temporary hit points")), "")


def temporary(combatant: Combatant) -> int:
    return max(int_field(combatant.fields, temporary_key(combatant)), 0)


def give_temporary(combatant: Combatant, amount: int) -> str:
    """They do not add up: the larger number stays."""
    if not (key := temporary_key(combatant)):
        return f"{combatant.name}’s sheet has no place for {amount} temporary hit points"
    combatant.fields[key] = kept = max(amount, temporary(combatant))
    return f"{combatant.name} had {kept} temporary hit points"


def _uncounted(combatant: Combatant, effect: str) -> str:
    return f"{combatant.name} {effect}, but the sheet has no hit points to count it against"


def heal(combatant: Combatant, amount: int) -> str:
    if (points := hit_points(combatant)) is None:
        return _uncounted(combatant, f"healed {amount}")
    left, most = points
    combatant.felled_by = None
    combatant.fields["hit_points"] = healed = max(left, min(left + amount, most or left + amount))
    return f"{combatant.name} healed {healed - left}" + (f", to {healed}" if combatant.has_defence else "")


def hurt(combatant: Combatant, amount: int, kinds: str = "", remarks: tuple[str, ...] = ()) -> str:
    effect = " ".join(filter(None, (f"took {amount}", kinds, "damage")))
    if (points := hit_points_in(values := _values(combatant))) is None:
        return _uncounted(combatant, effect)
    left, most = points
    if "max_hit_points" not in values:
        combatant.fields["max_hit_points"] = most  # or the blow would wipe out the only figure given
    if soaked := min(temporary(combatant), amount):
        combatant.fields[temporary_key(combatant)] -= soaked
        remarks += (f"{soaked} of it from temporary hit points",)
    combatant.fields["hit_points"] = left = max(left - amount + soaked, 0)
    effect += f" ({'; '.join(remarks)})" if remarks else ""
    state = " and went down" if not left else f" and had {left} left" if combatant.has_defence else ""
    return f"{combatant.name} {effect}{state}"


def hurt_by_type(combatant: Combatant, figures: Figures, parts: tuple[tuple[int, str], ...]) -> str:
    total, remarks = 0, list[str]()
    for amount, kind in parts:
        treated = figures.treats(kind)
        taken = amount // 2 if "resistances" in treated else amount
        total += 0 if "immunities" in treated else taken * 2 if "vulnerabilities" in treated else taken
        remarks += (f"{_TREATED[role]} {amount} {kind}".strip() for role in treated)
    kinds = [kind for _, kind in parts if kind]
    return hurt(combatant, total, listed(kinds) if kinds else "", tuple(remarks))
