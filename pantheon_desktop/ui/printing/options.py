"""The middle of the print dialog: what to print in the chosen layout, and how."""

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import attendance
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.text import listed
from pantheon_desktop.printing.jobs.catalogue import GAME, LAYOUTS, LEFT_OUT, Layout, PrintRequest, paper_for
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit import widgets
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, row
from pantheon_desktop.ui.kit.widgets import Label, combo, refill
from pantheon_desktop.ui.printing.record_tree import RecordTree

WHOLE, GAZETTEER, TICKED = "whole", "nation", "ticked"
MOST_NAMED = 6
_ABOUT = {
    "pack": "Made from the prep. Tick more pages, or a hero to print again. Shared pages are handed out.",
    "book": "An adventure brings its scenes and all that they mention. A nation brings its places.",
    "primer": "Each record gives its opening text, up to its first heading.",
    "battle-map": "The map is spread over pages to cut and join, without its pins. The players’ copy has its fog.",
    "letter": "A record’s text alone, without its name or secrets. A signature gives the seal its initial.",
    "screen": "Your game’s rules and odds, with the random tables that you tick.",
}


class PrintOptions(QWidget):
    """The choice of records, audience, paper and options for a print."""

    changed = Signal()

    def __init__(self, campaign: Campaign, selected: list[str], shelf: str) -> None:
        """Start from `selected`, which the GM had on screen, and `shelf`, the table that they were looking at."""
        super().__init__()
        self._campaign, self._selected, self._shelf = campaign, selected, shelf
        self._layout = LAYOUTS["sheets"]
        self.choice, self.search = RecordTree(campaign), widgets.LineEdit("Filter", "Filter")
        self.about = Label(role="small", ink="muted", wrap=True)
        adventures = [
            (f"Adventure: {entry.title}", entry.id) for entry in campaign.read.summaries(["adventure"])
        ]
        books = [("The whole campaign", WHOLE), ("A gazetteer of the nations", GAZETTEER), *adventures]
        self.scope = combo("Book of", [*books, ("What I tick", TICKED)], next(iter(selected), None))
        self.copy = combo("Copy", ())
        paper = preferences.settings().value("paper") or paper_for(QLocale.system().name())
        self.paper = combo("Paper", (("A4", "a4"), ("US Letter", "letter")), paper)
        self.ticks = {
            "ink_wounds": QCheckBox("Leave wounds and Health blank, for pencil"),
            "fresh_leaf": QCheckBox("Start each on a fresh leaf, for two-sided printing"),
            "tents": QCheckBox("Add initiative tents for people and creatures"),
            "booklet": QCheckBox("Two pages to a side, to fold into a booklet"),
        }
        self.kept = {key: QCheckBox(words) for key, words in LEFT_OUT.items()}
        for key, box in (self.ticks | self.kept).items():
            box.setChecked(key in ("ink_wounds", "tents"))
            box.toggled.connect(self._emit_changed)
        boxes = QGridLayout()
        boxes.setContentsMargins(0, 0, 0, 0)
        boxes.setVerticalSpacing(2)
        for at, box in enumerate(self.kept.values()):
            boxes.addWidget(box, *divmod(at, 2))
        self._also = holder(column(Label("Also print", role="small", ink="muted"), boxes, spacing=2))
        pair = row(labelled("Copy", self.copy), labelled("Paper", self.paper), spacing=10)
        pair.setStretch(0, 2)
        pair.setStretch(1, 1)
        self._filler = holder(column(STRETCH))
        parts = column(
            self.scope,
            self.about,
            self.search,
            self.choice,
            self._filler,
            pair,
            *self.ticks.values(),
            self._also,
            spacing=8,
        )
        parts.setStretchFactor(self.choice, 1)
        parts.setStretchFactor(self._filler, 1)
        self.setLayout(parts)
        self.search.textChanged.connect(self.choice.filter)
        self.scope.currentIndexChanged.connect(lambda _: self._offer())
        self.copy.currentIndexChanged.connect(lambda _: self.choice.set_audience(self.for_gm))
        for signal in (
            self.choice.listing.dataChanged,
            self.copy.currentIndexChanged,
            self.paper.currentIndexChanged,
        ):
            signal.connect(self._emit_changed)

    def _emit_changed(self, *_: object) -> None:
        self.changed.emit()

    @property
    def for_gm(self) -> bool:
        return bool(self.copy.currentData())

    @property
    def _whole(self) -> bool:
        return self._layout.id == "book" and self.scope.currentData() == WHOLE

    def show_layout(self, layout: Layout) -> None:
        self._layout = layout
        gms = "Both, as two files" if layout.id == "pack" else "For the GM, with secrets"
        self.copy.blockSignals(True)
        copies = [("For players", False)]
        if layout.for_gm:
            copies.append((gms, True))
        refill(self.copy, copies, layout.gm_first)
        self.copy.blockSignals(False)
        self.scope.setVisible(layout.id == "book")
        for key, box in (self.ticks | self.kept).items():
            box.setVisible(key in layout.options)
        self._also.setVisible(any(key in layout.options for key in self.kept))
        self._offer()

    def _is_for_selection(self) -> bool:
        """Tell whether a layout of many small things should start from what is on screen, not from all of them."""
        if self._layout.id == "cards" and len(self._selected) == 1:
            return self._campaign.record(self._selected[0]).kind in self._layout.usual
        return self._layout.id in ("cards", "tents", "party") and len(self._selected) > 1

    def _starting_choice(self) -> tuple[list[str], list[RecordSummary]]:
        """Return the ids that the GM has named, and the records that are only suggested."""
        layout, read, scope = self._layout, self._campaign.read, self.scope.currentData()
        if layout.id == "worksheet":
            return [GAME + self._campaign.system_id], []
        if layout.id == "book" and scope != TICKED:
            return [], read.summaries([scope]) if scope == GAZETTEER else [
                *filter(None, [read.summary(scope)])
            ]
        if layout.id == "cards" and not self._selected and self._shelf in layout.usual:
            return [], read.summaries([self._shelf])
        if layout.id in ("sheets", "book") or self._is_for_selection():
            return self._selected, [] if self._selected else read.summaries([self._shelf or "party"])
        if layout.id == "letter":
            return self._selected, []
        if layout.id == "battle-map":
            return [key for key in self._selected if self._campaign.record(key).kind == "map"], []
        if layout.id == "pack":  # The planned game session or the adventure on screen is the one meant.
            shown = map(self._campaign.record, self._selected[:1])
            owners = (read.get(r.parent or "") if r.kind == "scene" else r for r in shown)
            meant = (r for r in owners if r and r.kind in ("session", "adventure"))
            return [r.id for r in meant if not r.fields.get("ended") and not r.trashed], []
        if layout.id == "party":
            return [], [*filter(None, map(read.summary, attendance.present(self._campaign)))]
        return [], read.summaries(layout.usual)

    def _offer(self) -> None:
        self.search.clear()
        if not self._whole:
            self.choice.offer(self._layout, *self._starting_choice(), self.for_gm)
        whole = "Every record, in chapters, with a cover, contents and an index."
        self.about.set_text_or_hide(whole if self._whole else _ABOUT.get(self._layout.id, ""))
        self.choice.setVisible(not self._whole)
        self.search.setVisible(not self._whole and bool(self._layout.offered))
        self._filler.setVisible(self._whole)
        self.changed.emit()

    def request(self) -> PrintRequest:
        ticked = [] if self._whole else self.choice.ticked()
        ticks = {key: box.isChecked() and key in self._layout.options for key, box in self.ticks.items()}
        return PrintRequest(
            self._layout.id,
            None if self._whole else tuple(key for key in ticked if key in self.choice.entries),
            self.for_gm,
            self.paper.currentData(),
            "ink_wounds" in self._layout.options and not ticks["ink_wounds"],
            ticks["fresh_leaf"],
            ticks["tents"],
            tuple(key for key in ticked if key not in self.choice.entries),
            ticks["booklet"],
            tuple(key for key, box in self.kept.items() if box.isChecked() and key in self._layout.options),
        )

    def remarks(self) -> list[str]:
        """Return notes on the unshared records that a players' copy leaves out or takes in."""
        if self._whole or self.for_gm or self._layout.id == "pack":
            return []
        notes = {
            "Not ticked, because they are not shared: {}.": self.choice.unshared(ticked=False),
            "Not shared, but printed for players because you ticked them: {}.": self.choice.unshared(
                ticked=True
            ),
        }
        return [note.format(listed(names, MOST_NAMED)) for note, names in notes.items() if names]
