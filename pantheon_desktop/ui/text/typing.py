"""Small edits that the Markdown editor makes for the GM."""

import re

from PySide6.QtGui import QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.secrets import CALLOUT
from pantheon_desktop.ui.text.decorations import PLAIN, SECRET, box_of
from pantheon_desktop.ui.text.highlighter import QUOTE_PREFIX
from pantheon_desktop.ui.text.list_nesting import nest

_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor


def _box_prefix(cursor: QTextCursor) -> str:
    """Return what the next line needs in order to stay inside this box. An empty line would end a secret."""
    block = cursor.document().findBlock(cursor.selectionStart())
    if quote := QUOTE_PREFIX.match(block.text()):
        return quote[0].rstrip() + " "
    return "> " if box_of(block.userState()) != PLAIN else ""


def _is_secret_section(block: QTextBlock) -> bool:
    """Tell whether the line is in a secret that starts with a heading, or with a title such as "GM Notes"."""
    if box_of(block.userState()) != SECRET:
        return False
    from pantheon_desktop.markup.foreign.words import is_mark

    while box_of(block.previous().userState()) == SECRET and not _is_caption(block.previous()):
        block = block.previous()
    first = block.text().strip("> ")
    return first.startswith("#") or (":" not in first.rstrip(":*_") and is_mark(first))


def new_line(editor: QTextEdit) -> None:
    """Insert a line that continues a box or a list, or leave that from its empty last line.

    A secret section has paragraphs, and so is left only on its second empty line.
    """
    cursor = editor.textCursor()
    block, prefix = cursor.block(), _box_prefix(cursor)
    if cursor.atBlockStart() and box_of(block.previous().userState()) == PLAIN:
        cursor.insertText("\n")
        return
    line = block.text().removeprefix(prefix.rstrip()).removeprefix(" " if prefix else "")
    bullet = re.match(r"[ \t]*(?:[-*+]|([0-9]{1,8})\.) (\[[ xX]\] )?", line)
    box_goes_on = box_of(block.next().userState()) != PLAIN
    leaves = bool(prefix) and not line.strip() and not box_goes_on
    in_section = leaves and _is_secret_section(block)
    if in_section and block.previous().text().strip("> "):
        cursor.insertText(f"\n{prefix}")
    elif bullet and line == bullet[0] and line[0] in " \t":
        nest(editor, outward=True)
    elif leaves or (bullet and line == bullet[0]):
        cursor.movePosition(_Move.EndOfBlock)
        cursor.setPosition((block.previous() if in_section else block).position(), _KEEP)
        cursor.insertText(f"{prefix}\n{prefix}" if bullet else "\n")
    elif cursor.atBlockStart() and prefix:
        cursor.insertText(f"{prefix}\n")
    else:
        following = (
            re.sub("[0-9]+", lambda n: str(int(n[0]) + 1), bullet[0].replace("[x]", "[ ]")) if bullet else ""
        )
        cursor.insertText(f"\n{prefix}{following}")
    editor.setTextCursor(cursor)


def paste(editor: QTextEdit, text: str) -> None:
    """Insert text, keeping every line of it inside the cursor's box."""
    cursor = editor.textCursor()
    cursor.insertText(re.sub("\r\n|[\r\n\u2028\u2029]", f"\n{_box_prefix(cursor)}", text))


def surround(editor: QTextEdit, mark: str, closing: str = "") -> None:
    """Wrap each selected line, leaving its spaces outside. Done again, it unwraps."""
    cursor, closing = editor.textCursor(), closing or mark

    def toggle(line: re.Match[str]) -> str:
        wrapped = (
            line[2].startswith(mark) and line[2].endswith(closing) and len(line[2]) > len(mark + closing)
        )
        return line[1] + (line[2][len(mark) : -len(closing)] if wrapped else f"{mark}{line[2]}{closing}")

    start, selected = cursor.selectionStart(), cursor.selectedText()
    if selected:
        cursor.insertText(re.sub(r"([> ]*(?:[-+] |#+ )?)([^\s>](?:[^\u2029]*\S)?)", toggle, selected))
        end = cursor.position()
        cursor.setPosition(start)
        cursor.setPosition(end, _KEEP)
    else:
        cursor.insertText(mark + closing)
        cursor.movePosition(_Move.Left, n=len(closing))
    editor.setTextCursor(cursor)
    editor.setFocus()


def comment(editor: QTextEdit) -> None:
    """Make the selection a comment. Comments do not nest, so any that it touches become part of the new one."""
    cursor, earlier = editor.textCursor(), QTextCursor(editor.document())
    earlier.setPosition(cursor.selectionStart(), _KEEP)
    selected, opened = cursor.selectedText(), earlier.selectedText().count("%%") % 2
    closing = "" if (opened + selected.count("%%")) % 2 else "%%"
    opening = "" if opened else "%%"
    cursor.insertText(opening + selected.replace("%%", "") + closing)
    cursor.movePosition(_Move.Left, n=0 if selected else len(closing))
    editor.setTextCursor(cursor)
    editor.setFocus()


def start_line(editor: QTextEdit, mark: str) -> None:
    """Insert a heading's or a list's mark at the start of the line, after any ">"."""
    cursor = editor.textCursor()
    quote = QUOTE_PREFIX.match(cursor.block().text())
    cursor.setPosition(cursor.block().position() + (quote.end() if quote else 0))
    cursor.insertText(mark)
    editor.setFocus()


def _touches_secret(cursor: QTextCursor) -> bool:
    ends = (cursor.document().findBlock(at) for at in (cursor.selectionStart(), cursor.selectionEnd()))
    return any(box_of(block.userState()) == SECRET for block in ends)


def _hidden_prefix(block: QTextBlock) -> int:
    """Return the length of a boxed line's ">", and of the box's caption if this line has it."""
    quote = QUOTE_PREFIX.match(block.text())
    caption = CALLOUT.match(block.text(), quote.end()) if quote else None
    return caption.end() if caption else quote.end() if quote else 0


def _is_caption(block: QTextBlock) -> bool:
    return "[!" in block.text()[: _hidden_prefix(block)]


def backspace(editor: QTextEdit) -> bool:
    """At the start of a boxed line, join it to the line above. Return False anywhere else."""
    cursor = editor.textCursor()
    block = cursor.block()
    prefix, in_a_box = _hidden_prefix(block), box_of(block.previous().userState()) != PLAIN
    if cursor.hasSelection() or not prefix or cursor.positionInBlock() > prefix:
        return False
    if _is_caption(block):  # A caption goes only with its box, and only once that is empty.
        if box_of(block.next().userState()) != PLAIN:
            return True
        if box_of(block.userState()) != SECRET:
            unbox(editor)
        elif not block.text()[prefix:].strip():
            cursor.movePosition(_Move.StartOfBlock)
            cursor.movePosition(_Move.EndOfBlock, _KEEP)
            cursor.removeSelectedText()
        return True
    if in_a_box and not (_is_caption(block.previous()) and block.text().strip("> ")):
        cursor.setPosition(block.position() + prefix)
        cursor.setPosition(block.position() - 1, _KEEP)
        cursor.removeSelectedText()
    return in_a_box


def unbox(editor: QTextEdit) -> None:
    """Turn the box that the cursor is in into ordinary text. A secret that it touches stays one."""
    first = last = editor.textCursor().block()
    while box_of(first.previous().userState()) not in (PLAIN, SECRET):
        first = first.previous()
    while box_of(last.next().userState()) not in (PLAIN, SECRET):
        last = last.next()
    cursor = QTextCursor(first)
    cursor.setPosition(last.position() + last.length() - 1, _KEEP)
    lines = [
        re.sub(rf"^ *> ?(?:{CALLOUT.pattern})?", "", line) for line in cursor.selectedText().split("\u2029")
    ]
    cursor.insertText("\n".join(lines).lstrip("\n"))


def step_over_prefix(editor: QTextEdit, leftward: bool) -> None:
    """Move the cursor out of a box's hidden ">", so that it never rests in or before it."""
    cursor = editor.textCursor()
    block = cursor.block()
    if not cursor.hasSelection() and cursor.positionInBlock() < _hidden_prefix(block):
        cursor.setPosition(
            max(block.position() - 1, 0) if leftward else block.position() + _hidden_prefix(block)
        )
        editor.setTextCursor(cursor)


def _is_plain_paragraph(cursor: QTextCursor) -> bool:
    """Tell whether the cursor's line has words, and is no heading and in no box or table."""
    line = cursor.block().text().strip()
    return bool(line) and line[0] not in "#|" and box_of(cursor.block().userState()) == PLAIN


def box(editor: QTextEdit, kind: str) -> None:
    """Put the selected lines or the cursor's paragraph in a box. Anywhere else, begin an empty one below."""
    cursor = editor.textCursor()
    has_cursor = editor.hasFocus() or cursor.position() > 0
    if has_cursor and not cursor.hasSelection() and _is_plain_paragraph(cursor):
        cursor.movePosition(_Move.StartOfBlock)
        cursor.movePosition(_Move.EndOfBlock, _KEEP)
    if cursor.hasSelection() and _touches_secret(cursor):
        editor.setFocus()  # Cutting a secret in two would publish its second half.
        return
    if cursor.hasSelection():
        end = cursor.selectionEnd()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(_Move.StartOfBlock)
        cursor.setPosition(end, _KEEP)
        cursor.movePosition(_Move.EndOfBlock, _KEEP)
        before = "\n" if cursor.document().findBlock(cursor.selectionStart()).previous().text() else ""
    else:
        if not has_cursor:
            cursor.movePosition(_Move.End)
        cursor.movePosition(_Move.EndOfBlock)
        while (
            box_of(cursor.block().userState()) != PLAIN and box_of(cursor.block().next().userState()) != PLAIN
        ):
            cursor.movePosition(_Move.NextBlock)
            cursor.movePosition(_Move.EndOfBlock)
        before = "\n\n" if cursor.block().text() else "\n" if cursor.block().previous().text() else ""
    after = "\n" if cursor.block().next().text() else ""
    lines = "".join(f"\n> {line}" for line in cursor.selectedText().split("\u2029"))
    cursor.insertText(f"{before}> [!{kind}]{lines}{after}")
    cursor.movePosition(_Move.Left, n=len(after))
    editor.setTextCursor(cursor)
    editor.setFocus()


def insert_on_own_lines(editor: QTextEdit, text: str) -> None:
    """Put a table or a picture below the cursor's line, inside whatever box that is in."""
    cursor = editor.textCursor()
    if not editor.hasFocus() and not cursor.position():
        cursor.movePosition(_Move.End)
    cursor.movePosition(_Move.EndOfBlock)
    editor.setTextCursor(cursor)
    gap = "\n\n" if cursor.block().text().strip("> ") else ""
    paste(editor, f"{gap}{text}\n")
    editor.setFocus()
