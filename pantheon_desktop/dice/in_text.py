"""Finding dice in prose. A pattern proposes what could be an expression, and the parser says how much of it is one."""

import re
from collections.abc import Iterator

from pantheon_desktop.dice.notation import NUMBER, expression_length

_ANY_DIE = re.compile(r"[dD][1-9%Ff]")
_ENDS = r"(?:(?!_?[^\W_])|(?=[xX][-+−–]?(?:[0-9(]|d[1-9%])|(?:[csegp]p|ft)\b))"
# A capital needs its count, since "D4" is usually a room.
_DIE = (
    r"(?:[0-9]{0,4}d|[0-9]{1,4}D)(?:[1-9][0-9]{0,6}+|%|F|(?<=[0-9]d)f)!?"
    rf"(?:(?i:[kd][hl][0-9]{{0,3}}|k[0-9]{{1,3}}| [kd][hl][0-9]{{1,3}})!?)?(?!%){_ENDS}"
)
# Half of "1.5" or of "2 500" is no operand.
_NUMBER = rf"(?>{NUMBER.pattern}){_ENDS}(?![.,][0-9]++(?![dD])| [0-9]{{3}}\b)"
_OPERAND = rf"\({{0,9}}+(?:{_DIE}|{_NUMBER})\){{0,9}}+"
_SPACE = "[ \u00a0\u2009\u202f]"
# "1d8/1d10" is a choice and "1d6/10 ft" a rate. A star with a space on one side is emphasis.
_OPERATOR = (
    rf"(?:{_SPACE}{{0,2}}(?:[-+−–×÷]|/(?= ?[0-9]++(?![dD]| ?(?:ft|feet|'|’)))){_SPACE}{{0,2}}"
    rf"|[*xX]|{_SPACE}[*xX]{_SPACE})[-+−–]?"
)
# The numbers in "Room 3 - 2d6 rats" and "1/1d6" are no part of the roll.
_CANDIDATE = (
    rf"(?=[0-9d(])(?<![^\W_])(?<![\^.#])(?<![^\W\d][-/_])(?!(?<!\()[0-9]++ +[-−–] )"
    rf"{_OPERAND}(?:{_OPERATOR}{_OPERAND}){{0,40}}+"
)


def _length(candidate: str) -> int:
    """Leave out a bracket that only wraps the dice, or that prose goes on in."""
    while candidate and not (length := expression_length(candidate)):
        candidate = candidate[: max(candidate.rfind("("), 0)].rstrip("-+−–×÷/*xX \u00a0\u2009\u202f")
    if not candidate or (candidate[0] == "(" and expression_length(candidate[1:]) == length - 2):
        return 0
    return length


def find_dice(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each whole dice expression."""
    if not _ANY_DIE.search(text):
        return
    at, candidate = 0, re.compile(_CANDIDATE)  # Compiling it on import would cost the start 2 ms.
    while match := candidate.search(text, at):
        if not _ANY_DIE.search(match[0]):
            at = match.end()
            continue
        start = match.start()
        end = start + _length(match[0])
        if _ANY_DIE.search(text, start, end):
            yield start, end
        at = max(end, start + 1)


def is_expression(text: str) -> bool:
    return next(find_dice(text), None) == (0, len(text))
