"""What an attached file holds: a PDF's pages, a picture, or else what can be done with it."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.attached_files import open_contents
from pantheon_desktop.campaign.pictures import MAX_BYTES
from pantheon_desktop.model.attached_files import PICTURES, AttachedFile, file_of, page_in
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.files import actions
from pantheon_desktop.ui.files.pdf_document import PdfDocument
from pantheon_desktop.ui.files.pdf_reader import PdfReader
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, row
from pantheon_desktop.ui.kit.widgets import Button, Label

SHOWN_WIDTH = 1920  # pixels of a page on the player screen
_COULD_RUN = "A file of this type could run a program, so Pantheon only saves it."
_OPENS = "It opens as a copy, in this computer’s own program. To keep a changed one, attach that."


class FileViewer(QWidget):
    """Shows one attached file at a time."""

    def __init__(self, bridge: CampaignBridge, record: Record) -> None:
        super().__init__()
        self._bridge, self._record = bridge, record
        self.file: AttachedFile | None = None
        self.has_contents = False
        self._places: dict[str, int] = {}  # the page that each PDF was left at
        self.reader, self.picture = PdfReader(), MapView()
        self.picture.setAccessibleName("Picture")
        self._about, self.message = Label(role="heading"), Label(ink="muted", wrap=True)
        for label in (self._about, self.message):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._open = Button("Open", self.open_outside, "primary", "Open it in this computer’s own program")
        self._save = Button("Save a copy…", self.save_copy)
        buttons = row(STRETCH, self._open, self._save, STRETCH)
        self._card = holder(
            column(STRETCH, self._about, self.message, buttons, STRETCH, spacing=12, margins=(24, 0, 24, 60))
        )
        self.setLayout(column(self.reader, self.picture, self._card))

    @property
    def can_open(self) -> bool:
        return bool(self.can_save and self.file and not self.file.could_run)

    @property
    def can_save(self) -> bool:
        return self.has_contents and self._bridge.may_show_folders

    @property
    def can_show(self) -> bool:
        return self._card.isHidden()

    def open_outside(self) -> None:
        if self.file and self.can_open:
            actions.open_outside(self, self._bridge, self._record, self.file)

    def save_copy(self) -> None:
        if self.file and self.can_save:
            actions.save_copy(self, self._bridge, self._record, self.file)

    def display(self, record: Record) -> None:
        self._record, file = record, file_of(record)
        if file == self.file and self.has_contents:
            return
        if self.file:
            self._places[self.file.digest] = self.reader.view.page
        self.file, self.has_contents = file, False
        self.reader.show_document(None)
        self.picture.show_picture(b"")
        try:
            shown = self._load()
        except UserError as error:
            shown = self._card
            self.message.setText(str(error))
        self._about.setText(file.about if file else "")
        self._open.setVisible(self.can_open)
        self._save.setVisible(self.can_save)
        for part in (self.reader, self.picture, self._card):
            part.setVisible(part is shown)

    def _load(self) -> QWidget:
        """Read the file, and return the widget that shows it."""
        stream, file = open_contents(self._bridge.campaign, self._record), self.file
        assert file
        self.has_contents = True
        if file.ending == "pdf":
            self.reader.show_document(PdfDocument(stream.for_any_thread(self._bridge.campaign.read.path)))
            self.reader.view.go_to(self._places.get(file.digest, 0))
            return self.reader
        if file.ending in PICTURES and stream.size <= MAX_BYTES:
            self.picture.show_picture(b"".join(stream.parts()))
            return self.picture
        advice = _COULD_RUN if file.could_run else _OPENS
        self.message.setText(advice if self._bridge.may_show_folders else "Ask the GM to open this file.")
        return self._card

    def go_to(self, heading: str) -> bool:
        """Go to the page that a link's heading names. Return False if it names none."""
        if (page := page_in(heading)) is None or not self.reader.view.document:
            return False
        self.reader.view.go_to(page - 1)
        if page > (count := self.reader.view.count):
            self._bridge.status_message.emit(f"{self._record.title} ends at page {count:,}.")
        return True

    def find_text(self) -> bool:
        """Put the cursor in the reader's find box. Return False if there is none."""
        if self.reader.isVisible():
            self.reader.words.setFocus()
            self.reader.words.selectAll()
        return self.reader.isVisible()

    def shown_picture(self) -> bytes:
        """Return the picture, or the PDF's present page as one."""
        if not self.can_show:
            raise UserError("Only a picture, or a page of a PDF, can be shown to the players.")
        if not (document := self.reader.view.document):
            return b"".join(open_contents(self._bridge.campaign, self._record).parts())
        encoded = QBuffer()
        document.render(self.reader.view.page, SHOWN_WIDTH).save(encoded, "BMP")  # type: ignore[call-overload]
        return bytes(encoded.data().data())
