"""Typing in a cell, in a sheet's lists and in the tables of records alike."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.sheet.line import ValueEdit

_Hint = QStyledItemDelegate.EndEditHint
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class CellDelegate(QStyledItemDelegate):
    """A delegate that edits each cell in a `ValueEdit`."""

    def __init__(
        self,
        view: QAbstractItemView,
        bridge: CampaignBridge,
        field_at: Callable[[int], Field],
        padded: bool = True,
        takes_changes: bool = True,
    ) -> None:
        """`field_at` takes a column. The model gives text in the edit role, and is given the parsed value."""
        super().__init__(view)
        self._view, self._bridge, self._padded = view, bridge, padded
        self._field_at = field_at
        self.is_shared: Callable[[], bool] = lambda: True  # of the record that is typed on
        self.open_editor: ValueEdit | None = None
        self._finishing, self._takes_changes = False, takes_changes

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self.open_editor = editor = ValueEdit(self._bridge.campaign, self._field_at(index.column()))
        editor.setParent(parent)
        editor.completes = True
        editor.creating_bridge, editor.on_shared_record = self._bridge, self.is_shared()
        if not self._padded:
            editor.setTextMargins(0, 0, 0, 0)
        editor.textEdited.connect(lambda: self._bridge.typed(self._finish, autosave=False))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, ValueEdit)
        if not editor.isModified():
            editor.setText(text := index.data(Qt.ItemDataRole.EditRole))
            is_number = self._takes_changes and text.removeprefix("-").isdecimal()
            editor.typed_over = int(text) if is_number else None

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, ValueEdit)
        if editor.isModified():
            editor.setModified(False)
            try:
                model.setData(index, editor.parsed())
            except UserError as error:
                self._bridge.failed.emit(str(error))

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if self.open_editor is editor:
            self.open_editor = None
        super().destroyEditor(editor, index)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        # Qt answers Enter in a queued call, by when a save or a second Enter may have closed the editor.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ENTER:
            self._finish(_Hint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)

    def _finish(self, hint: QStyledItemDelegate.EndEditHint = _Hint.NoHint) -> None:
        """Commit and close the editor. Committing saves pending typing, which would call this again."""
        if self._finishing or not (editor := self.open_editor):
            return
        self._finishing = True
        try:
            self._view.commitData(editor)
        finally:
            self._finishing = False
        if self.open_editor is editor:
            self._view.closeEditor(editor, hint)
