"""Register the trash, the broken links and what can be done to any record."""

from PySide6.QtGui import QKeySequence

from pantheon_desktop.campaign import records
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import GM_ONLY_TAG, Record
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place, record_page
from pantheon_desktop.ui.kit.keys import in_local_spelling
from pantheon_desktop.ui.sheet.record_parts import FooterPart, footer_part


@record_page("creature")
def _creature_page() -> type[Page]:
    from pantheon_desktop.ui.records.creature_page import CreaturePage

    return CreaturePage


@place("trash", "Trash")
def _trash_page() -> type[Page]:
    from pantheon_desktop.ui.records.trash_page import TrashPage

    return TrashPage


@place("broken-links", "Broken links")
def _broken_links_page() -> type[Page]:
    from pantheon_desktop.ui.records.broken_links_page import BrokenLinksPage

    return BrokenLinksPage


def _live_ids(context: Context) -> list[str]:
    return [record.id for record in context.live_selection()]


def _has_live(context: Context) -> bool:
    return bool(_live_ids(context))


def _all_shared(context: Context) -> bool:
    chosen = records.shareable(context.live_selection())
    return bool(chosen) and all(record.shared for record in chosen)


@command(
    "Edit",
    "Share with players, or hide",
    "Ctrl+Shift+S",
    applies=_has_live,
    live_title=lambda context: "Hide from players" if _all_shared(context) else "Share with players",
    separated=True,
)
def toggle_shared(context: Context) -> None:
    shared = not _all_shared(context)
    records.change_all(context.campaign, "Share" if shared else "Hide", _live_ids(context), shared=shared)
    if shared and (left := sum(not record.shared for record in context.live_selection())):
        stay = counted(left, "record stays", "records stay")
        context.bridge.status_message.emit(
            f"{stay} hidden. Share what is tagged {GM_ONLY_TAG} or secret one at a time."
        )


@command("Edit", "Duplicate", "Ctrl+D", applies=_has_live)
def duplicate(context: Context) -> None:
    if len(chosen := _live_ids(context)) > 1:
        raise UserError("Choose one record to duplicate.")
    context.bridge.go(record_location(records.duplicate(context.campaign, chosen[0]).id))


@command("Edit", "Move to the trash", "Ctrl+Shift+Delete", applies=_has_live, mac_keys="Ctrl+Shift+Backspace")
def trash(context: Context) -> None:
    chosen = _live_ids(context)
    records.change_all(context.campaign, "Trash", chosen, trashed=True)
    context.tabs.setFocus()  # out of any text, whose own undo would come first
    context.bridge.status_message.emit(
        f"Moved {counted(len(chosen), 'record')} to the trash. {in_local_spelling('Ctrl+Z')} brings it back."
    )


@command(
    "Edit", "Restore from the trash", applies=lambda context: any(r.trashed for r in context.selection())
)
def restore(context: Context) -> None:
    chosen = [record.id for record in context.selection()]
    records.change_all(context.campaign, "Restore", chosen, trashed=False)
    context.bridge.status_message.emit(f"Restored {counted(len(chosen), 'record')}.")


def _chosen(context: Context) -> list[Record]:
    return context.live_selection(*context.campaign.kinds)


def _has_chosen(context: Context) -> bool:
    return bool(_chosen(context))


def _has_one_chosen(context: Context) -> bool:
    return len(_chosen(context)) == 1


def _are_favourites(context: Context) -> bool:
    return _has_chosen(context) and {r.id for r in _chosen(context)} <= set(
        context.campaign.settings.favourite_ids
    )


@command(
    "Edit",
    "Favourite, or not",
    "Ctrl+Shift+B",
    applies=_has_chosen,
    live_title=lambda context: "Remove from favourites" if _are_favourites(context) else "Add to favourites",
    separated=True,
)
def toggle_favourite(context: Context) -> None:
    from pantheon_desktop.campaign.search import set_favourite

    set_favourite(context.campaign, [record.id for record in _chosen(context)], not _are_favourites(context))


@command("Edit/Organise", "Tag…", applies=_has_chosen)
def tag(context: Context) -> None:
    from pantheon_desktop.ui.records.dialogs import TagDialog

    TagDialog(context.widget, context.campaign, _chosen(context)).open()


@command("Edit/Organise", "Move inside…", applies=_has_chosen)
def move(context: Context) -> None:
    from pantheon_desktop.ui.records.dialogs import move_dialog

    move_dialog(context.widget, context.campaign, _chosen(context)).open()


@command("Edit/Organise", "Move to a folder…", applies=_has_chosen)
def move_to_folder(context: Context) -> None:
    from pantheon_desktop.ui.records.organise_dialogs import FolderDialog

    FolderDialog(context.widget, context.bridge, _chosen(context)).open()


@command("Edit/Organise", "Change the kind…", applies=_has_chosen)
def change_kind(context: Context) -> None:
    from pantheon_desktop.ui.records.organise_dialogs import KindDialog

    KindDialog(context.widget, context.bridge, _chosen(context)).open()


@command("Edit/Organise", "Merge into…", applies=_has_one_chosen)
def merge(context: Context) -> None:
    from pantheon_desktop.ui.records.dialogs import merge_dialog

    merge_dialog(context.widget, context.bridge, _chosen(context)[0]).open()


@command("Edit/Organise", "Save as a template", applies=_has_one_chosen)
def save_template(context: Context) -> None:
    from pantheon_desktop.campaign import templates

    template = templates.save_as(context.campaign, _chosen(context)[0].id)
    context.bridge.status_message.emit(f"New now offers “{template.title}”. Edit it under Templates.")


@command(
    "Edit",
    "Find and replace in this text…",
    "Ctrl+F",
    separated=True,
    standard_key=QKeySequence.StandardKey.Find,
)
def find_in_text(context: Context) -> None:
    if context.bridge.reading:
        toggle_reading(context)
    context.tabs.page.find_text()


@command("Edit", "Suggested links…", applies=_has_one_chosen)
def suggest_links(context: Context) -> None:
    from pantheon_desktop.ui.records.dialogs import SuggestionsDialog

    SuggestionsDialog(context.widget, context.campaign, _chosen(context)[0]).open()


def _checks_spelling(context: Context) -> bool:
    from pantheon_desktop.ui.text.spelling_settings import is_on

    return is_on()


@command("Edit/Spelling", "Check as I type", checked=_checks_spelling)
def toggle_spelling(context: Context) -> None:
    from pantheon_desktop.ui.records.spelling_commands import toggle

    toggle(context)


@command("Edit/Spelling", "Add a dictionary…")
def add_dictionary(context: Context) -> None:
    from pantheon_desktop.ui.records.spelling_commands import choose_dictionary

    choose_dictionary(context)


@command("Edit/Spelling", "Remove a dictionary…")
def remove_dictionary(context: Context) -> None:
    from pantheon_desktop.ui.records.spelling_commands import offer_removal

    offer_removal(context)


@command("Edit", "Broken links")
def broken_links(context: Context) -> None:
    context.bridge.go("broken-links")


@command("Edit", "Quick note…", "Ctrl+Shift+Space; F4; Ctrl+4", mac_keys="Ctrl+4; F4")
def quick_note(context: Context) -> None:
    from pantheon_desktop.ui.records.dialogs import CaptureDialog

    CaptureDialog(context.widget, context.bridge).open()


@command("View", "Reading view", "Ctrl+E", checked=lambda context: context.bridge.reading, separated=True)
def toggle_reading(context: Context) -> None:
    context.bridge.reading = not context.bridge.reading
    preferences.settings().setValue("reading", "yes" if context.bridge.reading else "")
    context.tabs.page.display(context.tabs.location.partition(":")[2])


@command("View", "Pin beside", "Ctrl+Shift+E", applies=_has_one_chosen)
def pin(context: Context) -> None:
    context.pin(_chosen(context)[0].id)


@footer_part(order=30)
def _contents_footer() -> type[FooterPart]:
    from pantheon_desktop.ui.records.footer import ContentsFooter

    return ContentsFooter


@footer_part(order=50)
def _mentions_footer() -> type[FooterPart]:
    from pantheon_desktop.ui.records.footer import MentionsFooter

    return MentionsFooter
