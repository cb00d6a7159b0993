"""Reading what is typed in the dice dock: dice notation, a called result, or the faces of real dice."""

import re

from pantheon_desktop.campaign.play.rolls import LoadedRoll
from pantheon_desktop.dice.sources import typed_or_random
from pantheon_desktop.rules.checks import Check, Outcome, read_as_faces

_RESULT_OR_FACES = re.compile(r"[0-9\s,;]*|-[0-9]+|(?:[-+−]1?|[0\s,;])+")  # the last are Fate dice


def notation_in(text: str, has_roll: bool) -> str:
    """Return the text if it is dice notation, or "" if it is a result or faces for the roll that is loaded."""
    return "" if _RESULT_OR_FACES.fullmatch(text) and (has_roll or not text) else text


def read_outcome(check: Check, text: str, as_dice: bool) -> tuple[Outcome, int | None]:
    """Return the outcome, and the total if one was called. With no text, the dice are rolled on screen."""
    if not as_dice and re.fullmatch("-?[0-9]{1,100}", text):
        if run_together := read_as_faces(check, text):
            return run_together, None
        if len(text) < 10:
            return check.announced(int(text)), int(text)
    outcome = check.roll(dice := typed_or_random(text))
    dice.finish()
    return outcome, None


def doubt_about(loaded: LoadedRoll, total: int) -> str:
    """Say why a called total cannot be right, if that matters: it may be a critical hit, another roll, or faces."""
    is_amount = loaded.action and loaded.action.purpose in ("damage", "care")
    applies = loaded.target and (is_amount or loaded.check.announced(total).words)
    may_be_faces = re.fullmatch("[1-6]{2,}", str(total))
    return loaded.check.doubt(total) if applies or may_be_faces else ""
