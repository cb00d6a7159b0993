"""The turn order and the rolls, painted for the player screen."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from pantheon_desktop.audience.screen_content import ShownRoll
from pantheon_desktop.audience.turn_order import Turn, TurnOrder
from pantheon_desktop.ui.players import screen_theme
from pantheon_desktop.ui.players.screen_theme import CENTRE, DARK, DIM, EDGE, GOLD, IVORY, PANEL, RIGHT, TONES
from pantheon_desktop.ui.players.screen_theme import lettering as type_of

HEAD, TIGHTEST, TWO_LINES, ROLL_HEIGHT = 44, 36, 42, 104
DIE, MOST_DICE, EARLIER_WIDTH = 38, 12, 250


def round_title(order: TurnOrder) -> str:
    return f"Round {order.round}" if order.round else "To arms"


def _paint_turn(painter: QPainter, rect: QRectF, turn: Turn) -> None:
    size = int(min(rect.height() * 0.56, 20 + rect.width() / 40))
    ink = DARK if turn.acting else DIM if turn.spent or turn.out else IVORY
    screen_theme.plate(
        painter, rect, GOLD if turn.acting else PANEL, None if turn.spent or turn.out else EDGE, 8
    )
    side = DARK if turn.acting else EDGE if turn.out else TONES["hurt"] if turn.foe else DIM
    x, y = rect.left() + 22, rect.center().y()
    if turn.foe:
        screen_theme.lozenge(painter, x, y, 7, side)
    else:
        screen_theme.plate(painter, QRectF(x - 5, y - 5, 10, 10), side, radius=5)
    words, font = rect.adjusted(42, 0, -14, 0), QFont(type_of(size))
    font.setStrikeOut(turn.out)
    remark, small = turn.remark, type_of(max(size * 3 // 5, 17))
    remark_ink = DARK if turn.acting else GOLD if turn.conditions else DIM
    beside = max(words.width() - screen_theme.width_of(turn.name, font) - 12, words.width() * 0.4)
    needed = screen_theme.width_of(remark, small) + 2
    if needed > beside and rect.height() >= TWO_LINES:
        screen_theme.write(painter, words.adjusted(0, rect.height() * 0.5, 0, 0), remark, small, remark_ink)
        words.setHeight(rect.height() * 0.6)
    elif remark:
        room = min(needed, beside)
        screen_theme.write(
            painter, words.adjusted(words.width() - room, 0, 0, 0), remark, small, remark_ink, RIGHT
        )
        words.setWidth(words.width() - room - 8)
    screen_theme.write(painter, words, turn.name, font, ink)


def paint_order(painter: QPainter, area: QRectF, order: TurnOrder, alone: bool) -> None:
    """Paint the turn order, centred if it is `alone`. A long one is cut to those around whoever is acting."""
    room, turns = area.height() - HEAD, order.turns
    fitting = max(int(room // TIGHTEST), 3)
    cut = len(turns) > fitting
    acting = next((at for at, turn in enumerate(turns) if turn.acting), 0)
    first = min(max(acting - 1, 0), len(turns) - fitting + 1) if cut else 0
    shown = turns[first : first + fitting - 1] if cut else turns
    lines = len(shown) + 1 if cut else len(shown)
    step = min(room / lines, 84 if alone else 66)
    top = area.top() + ((room - step * lines) / 2 if alone else 0)
    head = QRectF(area.left(), top, area.width(), HEAD - 12)
    screen_theme.write(
        painter, head, round_title(order), type_of(22 if alone else 18, capitals=True), GOLD, CENTRE
    )
    for at, turn in enumerate(shown):
        _paint_turn(painter, QRectF(area.left(), top + HEAD + at * step, area.width(), step * 0.88), turn)
    if cut:
        foot = QRectF(area.left(), top + HEAD + len(shown) * step, area.width(), step)
        screen_theme.write(painter, foot, f"and {len(turns) - len(shown)} more", type_of(20), DIM, CENTRE)


def _paint_latest(painter: QPainter, rect: QRectF, roll: ShownRoll) -> None:
    tone, inside = TONES.get(roll.tone, IVORY), rect.adjusted(24, 0, -26, 0)
    screen_theme.plate(painter, rect, PANEL, EDGE)
    words = min(screen_theme.width_of(roll.words, type_of(34)) + 2, inside.width() / 3) if roll.words else 0
    screen_theme.write(
        painter, inside.adjusted(inside.width() - words, 0, 0, 0), roll.words, type_of(34), tone
    )
    inside.setWidth(inside.width() - words - (16 if words else 0))
    screen_theme.write(painter, inside, str(roll.result), type_of(72), tone, RIGHT)
    inside.setWidth(inside.width() - screen_theme.width_of(str(roll.result), type_of(72)) - 20)
    title = " · ".join(filter(None, (roll.who, roll.what)))
    screen_theme.write(painter, inside.adjusted(0, 0, 0, -48 if roll.faces else 0), title, type_of(26), IVORY)
    room = min(int(inside.width() // (DIE + 6)), MOST_DICE)
    faces = roll.faces if len(roll.faces) <= room else sorted(roll.faces, key=lambda face: not face[1])[:room]
    for at, (face, counted) in enumerate(faces):
        die = QRectF(inside.left() + at * (DIE + 6), rect.bottom() - DIE - 14, DIE, DIE)
        more = at == room - 1 and len(roll.faces) > room
        lit = counted and not more
        screen_theme.plate(painter, die, IVORY if lit else PANEL, None if lit else EDGE, 7)
        font = type_of(26 if face < 100 else 16)
        screen_theme.write(painter, die, "…" if more else str(face), font, DARK if lit else DIM, CENTRE)


def paint_rolls(painter: QPainter, area: QRectF, rolls: tuple[ShownRoll, ...]) -> None:
    """Paint the latest roll large and, if there is room, the earlier ones beside it."""
    earlier = rolls[1:] if area.width() > 850 else ()
    earlier_width = EARLIER_WIDTH + 20 if earlier else 0
    width = min(area.width() - earlier_width, 760)
    left = area.center().x() - (width + earlier_width) / 2
    _paint_latest(painter, QRectF(left, area.top(), width, area.height()), rolls[0])
    for at, roll in enumerate(earlier):
        line = QRectF(left + width + 20, area.top() + 4 + at * 32, EARLIER_WIDTH, 32)
        outcome = f"{roll.result} {roll.words}".strip()
        screen_theme.write(painter, line, outcome, type_of(21), TONES.get(roll.tone, IVORY), RIGHT)
        line.setWidth(line.width() - screen_theme.width_of(outcome, type_of(21)) - 10)
        screen_theme.write(painter, line, roll.who, type_of(21), DIM)
