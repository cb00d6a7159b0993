"""Walk through the real window of an installed program, and print from it. `dev.py smoke` judges what this leaves.

The frozen app carries it, since no other Python can look inside: `pantheon --tour CAMPAIGN FOLDER`.
"""

import json
import pkgutil
import sys
import time
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import pantheon_desktop
from pantheon_desktop.resource_files import resource

PATIENCE = 90


class Tour:
    def __init__(self, campaign: Path, folder: Path) -> None:
        from pantheon_desktop.ui.shell.app import Launcher
        from pantheon_desktop.ui.shell.application import Application

        self.application, self._folder = Application(), folder
        self._launcher = Launcher()
        self._launcher.open_path(campaign)
        self.window: Any = self._launcher.window
        self.wait("the window", lambda: self.window.windowHandle().isExposed())

    def wait(self, what: str, found: Callable[[], Any]) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (result := found()):
            if time.monotonic() > deadline:
                self.picture("stuck")
                raise TimeoutError(f"Waited in vain for {what}.")
            self.application.processEvents()
            time.sleep(0.01)
        return result

    def picture(self, name: str) -> None:
        self.application.processEvents()
        (self.application.activeModalWidget() or self.window).grab().save(str(self._folder / f"{name}.png"))

    def visit(self, location: str, name: str) -> None:
        from pantheon_desktop.ui.tasks.process_task import ProcessTask

        self.window.bridge.go(location)
        if self.window.tabs.location != location:
            raise LookupError(f"{location} did not open.")
        jobs = self.window.tabs.page.findChildren(ProcessTask)
        self.application.processEvents()
        self.wait(name, lambda: not any(job.is_running for job in jobs))
        self.picture(name)

    def visit_everything(self) -> None:
        from pantheon_desktop.ui.core.pages import PLACES

        for place in PLACES:
            self.visit(place, place)
        for shelf in self.window.campaign.shelves:
            for entry in self.window.campaign.read.summaries([shelf], 1):
                self.visit(f"record:{entry.id}", f"record-{shelf}")

    def open_dialog(self, command: str) -> Any:
        self.window.run_command(command)
        return self.wait(f"the dialog of {command}", self.application.activeModalWidget)

    def look_at_dialogs(self) -> None:
        for command in ("export_campaign", "make_wiki", "about"):
            dialog = self.open_dialog(command)
            self.picture(command)
            dialog.reject()

    def print_party(self) -> None:
        from PySide6.QtWidgets import QAbstractButton, QFileDialog

        # The system's own file dialog cannot be driven from here.
        QFileDialog.getSaveFileName = lambda *_: (str(self._folder / "party.pdf"), "")
        dialog = self.open_dialog("print_party")
        (save,) = (button for button in dialog.findChildren(QAbstractButton) if "Save PDF" in button.text())
        self.wait("the print preview", save.isEnabled)
        self.picture("print")
        save.click()
        self.wait("the PDF", (self._folder / "party.pdf").exists)

    def read_attached_pdf(self) -> bool:
        """Attach the party's sheets, open them, and tell whether their first page has text."""
        from PySide6.QtWidgets import QFileDialog

        from pantheon_desktop.campaign.attached_files import attached_to

        QFileDialog.getOpenFileNames = lambda *_: ([str(self._folder / "party.pdf")], "")
        hero = self.window.campaign.read.summaries(["party"], 1)[0]
        self.window.bridge.go(f"record:{hero.id}")
        self.window.run_command("attach_file")
        (file,) = self.wait("the attached file", lambda: attached_to(self.window.campaign, hero.id))
        self.visit(f"record:{file.id}", "attached")
        document = self.window.tabs.page.viewer.reader.view.document
        return not document.render(0, 200).isNull() and bool([*document.matches(0, "a")])


def main() -> None:
    campaign, folder = map(Path, sys.argv[-2:])
    errors: list[str] = []
    sys.excepthook = lambda _kind, error, _trace: errors.append("".join(traceback.format_exception(error)))
    report: dict[str, object] = {"errors": errors}
    try:
        tour = Tour(campaign, folder)
        tour.visit_everything()
        tour.look_at_dialogs()
        tour.print_party()
        report["found_in_pdf"] = tour.read_attached_pdf()
        tour.window.close()
        modules = pkgutil.walk_packages(pantheon_desktop.__path__, "pantheon_desktop.")
        report |= {
            "modules": [import_module(module.name).__name__ for module in modules],
            "resources": str(resource()),
            **_abilities(),
            **_spelling(folder),
        }
    except Exception:
        errors.append(traceback.format_exc())
    (folder / "report.json").write_text(json.dumps(report), encoding="utf-8")


def _spelling(folder: Path) -> dict[str, object]:
    """What the two English word lists, and a dictionary of one word, make of a few words."""
    from pantheon_desktop.model.dictionaries import Lexicon

    (folder / "nl.aff").write_text("SFX A Y 1\nSFX A 0 en .\n")
    (folder / "nl.dic").write_text("1\nzwaard/A\n")
    english, with_dutch = Lexicon(()), Lexicon((folder / "nl.dic",))
    return {
        "known_words": [*filter(english.knows, ("colour", "color", "sword", "swrod", "zwaard"))],
        "suggestion": english.suggestions("swrod")[0],
        "added_words": [*filter(with_dutch.knows, ("zwaard", "zwaarden", "zwaardje"))],
    }


def _abilities() -> dict[str, object]:
    """What Qt would quietly do without, if a plugin or a font were missing."""
    from PySide6.QtGui import QFontDatabase, QGuiApplication, QIcon, QImageReader

    return {
        "platform": QGuiApplication.platformName(),
        "pictures": [bytes(name.data()).decode() for name in QImageReader.supportedImageFormats()],
        "icon": not QIcon(str(resource("icon.svg"))).pixmap(32).isNull(),
        "fonts": [family for font in range(8) for family in QFontDatabase.applicationFontFamilies(font)],
    }


if __name__ == "__main__":
    main()
