"""Moving list items in and out a level, each with all that is under it."""

import re

from PySide6.QtGui import QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.ui.text.highlighter import LIST_ITEM

_MARGIN = re.compile(r"(?:(?: {0,3}> ?)*)(?P<indent>[ \t]*)")
_KEEP = QTextCursor.MoveMode.KeepAnchor


def _margin(block: QTextBlock) -> re.Match[str]:
    margin = _MARGIN.match(block.text())
    assert margin
    return margin


def _depth(block: QTextBlock) -> int:
    return len(_margin(block)["indent"].expandtabs(4))


def _is_blank(block: QTextBlock) -> bool:
    return not block.text().strip("> \t")


def _item_above(block: QTextBlock, deepest: int) -> QTextBlock | None:
    """Return the nearest earlier item of the list that is no deeper than this."""
    while (block := block.previous()).isValid():
        if LIST_ITEM.match(block.text()):
            if _depth(block) <= deepest:
                return block
        elif not _is_blank(block) and not _depth(block):
            break
    return None


def _replace(block: QTextBlock, start: int, end: int, text: str) -> None:
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + start)
    cursor.setPosition(block.position() + end, _KEEP)
    cursor.insertText(text)


def _renumber(block: QTextBlock, is_moved: bool) -> None:
    item = LIST_ITEM.match(block.text())
    if not item or not item["bullet"][0].isdigit():
        return
    above = _item_above(block, _depth(block))
    sibling = LIST_ITEM.match(above.text()) if above and _depth(above) == _depth(block) else None
    if sibling and sibling["bullet"][0].isdigit():
        _replace(block, item.start("bullet"), item.end("bullet") - 2, str(int(sibling["bullet"][:-2]) + 1))
    elif is_moved:  # Markdown begins a list inside another only at 1.
        _replace(block, item.start("bullet"), item.end("bullet") - 2, "1")


def _new_indent(first: QTextBlock, outward: bool) -> str | None:
    above = _item_above(first, _depth(first) - 1 if outward else _depth(first))
    if outward:
        return _margin(above)["indent"] if above else ""
    if not above or _depth(above) < _depth(first) or not (item := LIST_ITEM.match(above.text())):
        return None
    nephew = _item_above(first, _depth(first) + len(item["bullet"]) + 3)
    return (
        _margin(nephew)["indent"]
        if nephew and nephew != above
        else item["indent"] + " " * len(item["bullet"])
    )


def nest(editor: QTextEdit, outward: bool) -> bool:
    """Move the selected items a level, if they can go. Return False if the cursor is in no list."""
    cursor, find = editor.textCursor(), editor.document().findBlock
    first = find(cursor.selectionStart())
    if not LIST_ITEM.match(first.text()):
        return False
    old, new = _margin(first)["indent"], _new_indent(first, outward)
    if new is None or new == old:
        return True
    depth, moved, block = _depth(first), [first], first.next()
    while block.isValid() and (
        block.position() < cursor.selectionEnd() or _is_blank(block) or _depth(block) > depth
    ):
        if not _is_blank(block) and _depth(block) >= depth:
            moved.append(block)
        block = block.next()
    cursor.beginEditBlock()
    for line in moved:
        margin = _margin(line)
        indent = margin["indent"]
        rest = indent[len(old) :] if indent.startswith(old) else " " * (_depth(line) - depth)
        gap = " " if line.text()[: margin.start("indent")].endswith(">") else ""
        _replace(line, *margin.span("indent"), gap + new + rest)
    block = first
    while block.isValid() and (LIST_ITEM.match(block.text()) or _depth(block)):
        _renumber(block, block == first or (outward and _depth(block) > _depth(first)))
        block = block.next()
    cursor.endEditBlock()
    return True
