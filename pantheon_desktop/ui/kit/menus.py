"""Pop-up menus, and the button that opens one."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.ui.kit.widgets import Button, escape_mnemonics


class MenuButton(Button):
    """A button whose menu is filled each time it opens."""

    def __init__(
        self, text: str, fill: Callable[[QMenu], object], look: str = "plain", hint: str = ""
    ) -> None:
        super().__init__(text, look=look, hint=hint)
        self._fill = fill
        self.arrow = "down"
        self.clicked.connect(self._open)

    def _open(self) -> None:
        menu = popup_menu(self)
        self._fill(menu)
        menu.aboutToHide.connect(self._end_hover)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _end_hover(self) -> None:
        """Stop looking pointed at. The menu took the mouse, so no event says that it has left."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        self.update()


class _MenuKeyFilter(QObject):
    """Lets only the arrow keys choose an item. With letters or Tab, a sentence could reach "Move to the trash"."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_key = event.type() == QEvent.Type.KeyPress
        if not (is_key and isinstance(event, QKeyEvent) and isinstance(watched, QMenu)):
            return False
        is_typed = bool(event.text()) and event.text().isprintable()
        is_tab = event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        if is_tab or (is_typed and not watched.activeAction()):
            watched.close()
        return is_typed or is_tab


def popup_menu(parent: QWidget) -> QMenu:
    """Return a menu that deletes itself when closed, and in which typed letters choose nothing."""
    menu = QMenu(parent)
    menu.installEventFilter(_MenuKeyFilter(menu))
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_item(menu: QMenu, text: str, action: Callable[[], object], checked: bool | None = None) -> None:
    """Add an item whose text is shown literally. It is checkable if `checked` is given."""
    menu.addAction(
        item := QAction(escape_mnemonics(text), menu)
    )  # PySide never frees one that `addAction` makes.
    if checked is not None:
        item.setCheckable(True)
        item.setChecked(checked)
    item.triggered.connect(lambda: action())
