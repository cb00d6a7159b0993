"""The editor's context menu, which follows what is at the cursor."""

from functools import partial

from pantheon_desktop.markup import secrets
from pantheon_desktop.markup.live import embedded_link
from pantheon_desktop.ui.text import typing
from pantheon_desktop.ui.text.clickable_view import ClickableView
from pantheon_desktop.ui.text.decorations import PLAIN, SECRET, box_of
from pantheon_desktop.ui.text.live_editing import live_line, write_live_line
from pantheon_desktop.ui.text.picture_menu import Items
from pantheon_desktop.ui.text.table_editing import table_at_cursor


def _box_items(editor: ClickableView, box: int) -> Items:
    if box == SECRET and not editor.binding.campaign.is_copy:
        return {"Reveal this secret": editor.reveal_secret}
    if box != PLAIN:
        return {"Remove the box": partial(typing.unbox, editor)}
    return {
        "Make it secret": partial(typing.box, editor, secrets.SECRET),
        "Read aloud": partial(typing.box, editor, secrets.READ_ALOUD),
    }


def _line_items(editor: ClickableView) -> Items:
    if not (live := live_line(editor, editor.textCursor().block())):
        return {
            "Bold": partial(typing.surround, editor, "**"),
            "Italic": partial(typing.surround, editor, "*"),
            "Link": partial(typing.surround, editor, "[[", "]]"),
        }
    opening, removal = partial(editor.open_live_line, live), partial(write_live_line, editor, live, "")
    if embedded_link(live.selectedText()):
        return {"Open the embedded note": opening, "Remove this embed": removal}
    return {"Change this list…": opening, "Remove this list": removal}


def editing_items(editor: ClickableView) -> list[Items]:
    """Return the groups of items that change the text at the cursor."""
    box, groups = box_of(editor.textCursor().block().userState()), [_line_items(editor)]
    if table := table_at_cursor(editor):
        groups.append(table.menu_items())
    if box != PLAIN or not table:
        groups.append(_box_items(editor, box))
    return groups
