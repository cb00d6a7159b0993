"""One record's history: its numbers over time, and each version with what changed in it."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import differences, past
from pantheon_desktop.campaign.history.value_history import value_history_of
from pantheon_desktop.ui.history.dialogs import when
from pantheon_desktop.ui.history.difference_view import DifferenceView
from pantheon_desktop.ui.history.value_chart import ValueChart
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.widgets import Label, caption

_REVEAL_WARNING = (
    "This version has something that players do not see today, so restoring it hides the record from them."
)


class VersionsDialog(Dialog):
    """Lists a record's versions, and restores one."""

    closes_when_done = False

    def __init__(self, parent: QWidget, campaign: Campaign, record_id: str) -> None:
        super().__init__(
            parent, f"History of {campaign.record(record_id).title}", "Restore this version", 820
        )
        self._campaign, self._id = campaign, record_id
        self.cancel.setText("Close")
        self.require_deliberate_key()
        self.chart, self.view = ValueChart(), DifferenceView("Versions")
        self.view.setMinimumHeight(160)
        self.view.chosen.connect(self._show)
        self._caption = caption("Over time, by game session")
        self.warning, self.keep_shared = (
            Label(ink="gm", wrap=True),
            deliberate(QCheckBox("Keep it shared all the same")),
        )
        self.add(self._caption, self.chart, self.view, self.warning)
        self.buttons.insertWidget(0, self.keep_shared)
        self.view.list.setFocus()
        self.resize(860, 620)
        self._fill()

    def _fill(self) -> None:
        self._versions = list(past.versions(self._campaign, self._id))
        self.chart.show_history(history := value_history_of(self._campaign, self._id, self._versions))
        for part in (self._caption, self.chart):
            part.setVisible(bool(history.lines))
        self.ok.setEnabled(False)
        self._warn(False)
        self.view.show_rows([(version.step.label, when(version.step)) for version in self._versions])

    def _show(self, at: int) -> None:
        version = self._versions[at]
        self.view.show_differences(differences.between(self._campaign, version.before, version.after))
        self.ok.setEnabled(self._campaign.writable and at > 0 and version.after is not None)
        self._warn(False)
        if self.ok.isEnabled() and (then := version.after):
            self.attempt(lambda: self._warn(past.would_reveal(self._campaign, then)))

    def _warn(self, would_reveal: bool) -> None:
        self.warning.set_text_or_hide(_REVEAL_WARNING if would_reveal else "")
        self.keep_shared.setChecked(False)
        self.keep_shared.setVisible(would_reveal)

    def perform(self) -> None:
        if version := self._versions[self.view.list.currentIndex().row()].after:
            past.restore(self._campaign, version, self.keep_shared.isChecked())
            self._fill()
