"""Edit ▸ Spelling: turning it on and off, and adding and removing dictionaries."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFileDialog

from pantheon_desktop.model.dictionaries import dictionaries_in, install_dictionary, remove_dictionary
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.tasks.thread_task import ThreadTask
from pantheon_desktop.ui.text import spelling_settings
from pantheon_desktop.ui.text.editor import MarkdownEditor
from pantheon_desktop.ui.text.spelling import SPELLING

_FILTER = "Hunspell dictionaries (*.dic *.aff *.oxt *.xpi *.zip)"


def _refresh(context: Context) -> None:
    editor: MarkdownEditor
    for editor in context.widget.findChildren(MarkdownEditor):
        if editor.spelling:
            editor.spelling.refresh()


def toggle(context: Context) -> None:
    spelling_settings.turn(not spelling_settings.is_on())
    _refresh(context)


def _install(path: Path, folder: Path) -> str | UserError:
    try:
        return install_dictionary(path, folder)
    except UserError as error:
        return error


def choose_dictionary(context: Context) -> None:
    if not (name := QFileDialog.getOpenFileName(context.widget, "Add a dictionary", "", _FILTER)[0]):
        return

    def finish(result: str | UserError) -> None:
        task.deleteLater()
        if isinstance(result, UserError):
            context.bridge.status_message.emit("")
            context.bridge.failed.emit(str(result))
        else:
            context.bridge.status_message.emit(f"Spelling is now checked in “{result}” too.")
            _refresh(context)

    context.bridge.status_message.emit(f"Reading “{Path(name).name}”…")
    task = ThreadTask(context.widget, SPELLING)
    task.start(finish, _install, Path(name), spelling_settings.dictionary_folder())


def offer_removal(context: Context) -> None:
    def remove(path: Path) -> None:
        remove_dictionary(path)
        _refresh(context)

    menu = popup_menu(context.widget)
    for path in dictionaries_in(spelling_settings.dictionary_folder()):
        add_item(menu, f"Remove “{path.stem}”", partial(remove, path))
    if menu.isEmpty():
        menu.addAction("No dictionary has been added").setEnabled(False)
    menu.popup(QCursor.pos())
