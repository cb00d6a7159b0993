"""A design as the real editor would show it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.sheets import Sheet
from pantheon_desktop.ui.layouts import STRETCH, clear, column, holder, put
from pantheon_desktop.ui.scrolling import Paper
from pantheon_desktop.ui.session import Session
from pantheon_desktop.ui.sheet.form import SheetForm, editor_for, facts_grid
from pantheon_desktop.ui.sheet.local import LocalBinding
from pantheon_desktop.ui.widgets import Label

_AS_ON_A_PAGE = 600  # wide enough for two cards side by side


class Preview(Paper):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("Preview")
        self.body.setContentsMargins(14, 10, 14, 12)

    def show_sheet(self, sheet: Sheet) -> None:
        binding = LocalBinding(self._session, sheet.defaults(), lambda: None)
        header = (
            field for section in sheet.sections if section.layout == "header" for field in section.fields
        )
        editors = [editor_for(binding, field) for field in header if field.type != "picture"]
        form = SheetForm(binding, [s for s in sheet.sections if s.layout != "header"], lambda _: None)
        page = holder(
            column(Label(sheet.title, "title", wrap=True), facts_grid(editors, 3), form, spacing=10)
        )
        page.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        clear(self.body)
        put(self.body, page, STRETCH)
        form.fit(_AS_ON_A_PAGE)
        for part in (*editors, form):
            part.display()
        for widget in page.findChildren(QWidget):  # type: ignore[var-annotated]
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
