"""What an import skipped or could not resolve, by file."""

from collections import Counter

from PySide6.QtWidgets import QTextBrowser, QWidget

from pantheon_desktop.exchange.pipeline.planning.overview import MOST_SHOWN, ImportOverview
from pantheon_desktop.exchange.pipeline.report import TOPICS, ImportReport
from pantheon_desktop.model.text import counted, shortened
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import combo, escape, make_transparent, refill


class ReportView(QWidget):
    """An import's report, by file, with a filter by topic."""

    def __init__(self) -> None:
        super().__init__()
        self._report, self._counts = ImportReport(), Counter[str]()
        self.topic = combo("Show", [])
        self.topic.setFixedWidth(280)
        self.topic.activated.connect(self._fill)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Report")
        self.text.setOpenLinks(False)
        unframe(self.text)
        make_transparent(self.text)
        self.top = row(self.topic, STRETCH)
        self.setLayout(column(self.top, self.text))

    def display(self, overview: ImportOverview) -> None:
        self._report = overview.report
        self._counts = counts = overview.notice_counts
        topics = [(f"{title} ({counts[topic]:,})", topic) for topic, title in TOPICS.items() if counts[topic]]
        refill(self.topic, [(f"Everything ({counts.total():,})", ""), *topics], self.topic.currentData())
        self.topic.setVisible(len(topics) > 1)
        self._fill()

    def _fill(self) -> None:
        topic = self.topic.currentData()
        files, pieces, room = self._report.by_file(topic), [], MOST_SHOWN
        muted, left = colours["muted"].name(), self._counts[topic] if topic else self._counts.total()
        for file, notices in files.items():
            folder, _, name = file.rpartition("/")
            where = f'<span style="color: {muted}; font-size: 12px"> &nbsp;{escape(folder)}</span>'
            pieces.append(f'<p style="margin: 8px 0 0 0"><b>{escape(name)}</b>{where}</p>')
            pieces += [
                f'<p style="margin: 1px 0 0 14px">{escape(shortened(n.text, 600))}</p>'
                for n in notices[:room]
            ]
            room, left = room - len(notices), left - len(notices[:room])
            if room <= 0:
                break
        rest = f"And {counted(left, 'more line')}. Save the report to read them all." if left else ""
        closing = rest if files else "Nothing is skipped, and every link and picture was found."
        self.text.setHtml(f'{"".join(pieces)}<p style="color: {muted}">{closing}</p>')
