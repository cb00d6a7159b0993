"""The picture in docs/exchange.md."""

from PySide6.QtTest import QTest

from tests.exchange.sources import write

FILES = {
    "nations.csv": "Name;Species;Government;Wealth;Army;Motto\nIon;Human;Commonwealth;4;2;The sea provides\n"
    "Tegea;Human;Kingdom;3;5;Hold the pass\nElis;Elf;Theocracy;5;1;First light",
    "Gods/Selene.md": "---\ntags: [deity]\n---\nShe watches over [[Ion]] and [[the Moonpool]].",
    "Gods/Helios.md": "---\ntags: [deity]\n---\n",
    "NPCs/Arges.md": "A hunter.",
    "Coast road.txt": "d6 On the coast road\n1-3 A pedlar\n4-6 2d4 wolves",
}


def take(gm, docs):
    gm.blank("pantheon").command("import_files")
    dialog = gm.dialog
    dialog.begin([write(gm.campaign.path.parent / "The Ionian coast", FILES)])
    while dialog.plan is None and not dialog.error.isVisible():
        QTest.qWait(50)
    gm.click("Columns", dialog)
    dialog.grab().save(str(docs / "import.png"))
    dialog.reject()
