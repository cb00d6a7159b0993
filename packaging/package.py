"""Freeze the installed program, and wrap it for this system. `dev.py package` runs this."""

import shutil
import sys
from importlib import import_module

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from pantheon_desktop.resource_files import resource
from product import DIST, FROZEN, ICONS, PACKAGING, ROOT, WORK, run

WRAPPERS = {"linux": "for_linux", "win32": "for_windows", "darwin": "for_macos"}


def draw_icons() -> None:
    ICONS.mkdir(parents=True)
    drawing = shutil.copy(resource("icon.svg"), ICONS)
    for side in (48, 128, 256, 1024):
        image = QImage(side, side, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(drawing)).render(painter)
        image.save(str(ICONS / f"{side}.png"))
    with Image.open(ICONS / "1024.png") as largest:
        largest.save(ICONS / "icon.ico")
        largest.save(ICONS / "icon.icns")


def main() -> None:
    for folder in (WORK, DIST):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    draw_icons()
    print("Freezing the program…", flush=True)
    spec = PACKAGING / "frozen" / "pantheon.spec"
    run(sys.executable, "-m", "PyInstaller", "--workpath", WORK, "--distpath", FROZEN, spec, folder=WORK)
    print("Packing it…", flush=True)
    import_module(WRAPPERS[sys.platform]).wrap()
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", DIST, ROOT)
    for made in sorted(DIST.iterdir()):
        print(f"{made.stat().st_size / 1e6:6.1f} MB  {made}")


if __name__ == "__main__":
    main()
