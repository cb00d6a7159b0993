"""What the GM sees of an error that no one expected."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from pantheon_desktop.model.error_log import log_path
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.widgets import Button, Label


class CrashDialog(Dialog):
    """Reports an unexpected error, with details to copy."""

    def __init__(self, parent: QWidget | None, details: str) -> None:
        super().__init__(parent, "Something went wrong", "Carry on", 680)
        self.details = QPlainTextEdit(details)
        self.details.setAccessibleName("Details")
        self.details.setReadOnly(True)
        self.details.setTabChangesFocus(True)
        self.details.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.add(
            Label("The last action may not have finished. Everything saved before it is safe.", wrap=True),
            self.details,
            Label(
                f"These details hold nothing of your campaign. They are also in {log_path()}",
                "small",
                "muted",
                True,
            ),
        )
        self._copy = Button("Copy the details", self._copy_details)
        self.buttons.insertWidget(0, self._copy)
        self.cancel.hide()
        self.ok.setFocus()

    def _copy_details(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
        self._copy.setText("Copied")
