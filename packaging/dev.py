"""Set up and run Pantheon Desktop from a checkout. Needs only Python 3.11 to 3.15.

run [FILE]     open the app
test [...]     run the tests on all cores; further arguments go to pytest
lint           run ruff, mypy and import-linter
bench [...]    run the benchmark
pictures       take the screenshots in docs/ again, and write its generated parts
drawings       draw the sample campaign's maps again
wheels         check that each system and Python can install without a compiler
package        build the self-contained app for this system, and the wheel, in dist/
smoke [WAY]    build, then install and try each package, the wheel and the git URL
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 15)  # that has wheels of every dependency; `wheels` checks it
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
QT_PACKAGES = [
    *(
        "libegl1",
        "libgl1",
        "libfontconfig1",
        "libxkbcommon0",
        "libdbus-1-3",
        "libglib2.0-0",
        "fonts-dejavu-core",
    ),
    *("libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-image0"),
    *("libxcb-randr0", "libxcb-render-util0", "libxcb-shape0", "libxcb-xkb1", "libsm6"),
]
TEST_PACKAGES = ["fonts-noto-core", "fonts-noto-cjk", "chromium"]
PACKAGE_TOOLS = ["binutils", "dpkg-dev", "appstream", "desktop-file-utils", "libcups2", "libwayland-cursor0"]
SMOKE_TOOLS = ["git", "shared-mime-info", "libglib2.0-bin", "xvfb", "xauth", "xdotool"]
BUILD_VENV = ROOT / "build" / "venv"
TOOLS = {"bench": "benchmarks.run", "pictures": "screenshots.run", "drawings": "drawings.ion"}


def call(*command: object, folder: Path = ROOT) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=folder):
        sys.exit(status)


def missing_debian_packages(wanted: list[str]) -> list[str]:
    if sys.platform != "linux" or not shutil.which("dpkg-query") or not shutil.which("apt-get"):
        return []
    # A renamed package, such as libglib2.0-0t64, still provides its old name.
    listing = subprocess.check_output(
        ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n"], text=True
    )
    present = {
        name.strip(",")
        for line in listing.splitlines()
        if line.startswith("installed ")
        for name in line.split()
    }
    return [package for package in wanted if package not in present]


def install_system_packages(wanted: list[str]) -> None:
    if not (missing := missing_debian_packages(wanted)):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    is_root = os.geteuid() == 0
    if is_root or (
        shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
    ):
        prefix = [*([] if is_root else ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive"]
        subprocess.call([*prefix, "apt-get", "update", "-qq"])
        if subprocess.call([*prefix, *install]) == 0:
            return
    print(
        f"Some system packages are missing. Install them with:\n\n    sudo {' '.join(install)}\n",
        file=sys.stderr,
    )


def pip_install(environment: Path, *arguments: object) -> Path:
    """Makes the environment if need be, and gives its Python."""
    scripts = environment / SCRIPTS.name
    if not any(scripts.glob("pip*")):
        venv.create(environment, with_pip=True, symlinks=os.name != "nt")
    call(
        scripts / "python",
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        "-c",
        CONSTRAINTS,
        *arguments,
    )
    return scripts / "python"


def package() -> None:
    """Builds from a plain install in an environment of its own, so that no development tool is frozen in."""
    install_system_packages(QT_PACKAGES + PACKAGE_TOOLS)
    os.environ.pop("PYTHONPATH", None)  # It could put the checkout in place of the install.
    print("Installing into build/venv…", flush=True)
    call(pip_install(BUILD_VENV, ".[package]"), ROOT / "packaging" / "package.py")


def smoke(arguments: list[str]) -> None:
    install_system_packages(QT_PACKAGES + SMOKE_TOOLS)
    package()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-noreset -screen 0 1440x900x24"] * (
        sys.platform == "linux"
    )
    call(*screen, BUILD_VENV / PYTHON.relative_to(VENV), ROOT / "packaging" / "smoke.py", *arguments)


def prepare(for_development: bool) -> None:
    install_system_packages(QT_PACKAGES)
    if for_development:
        install_system_packages(TEST_PACKAGES)  # Apart, so that Qt's arrive even if one of these cannot.
    wanted = hashlib.sha256(
        bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    ).hexdigest()
    stamp = VENV / ("installed-dev" if for_development else "installed")
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing into .venv. This takes a minute, once.", flush=True)
        pip_install(VENV, "-e", ".[dev]" if for_development else ".")
        for done in {stamp, VENV / "installed"}:
            done.write_text(wanted)
    call(PYTHON, "-m", "compileall", "-q", "pantheon_desktop")


def develop(task: str, arguments: list[str]) -> None:
    prepare(for_development=task != "run")
    if task == "run":
        call(PYTHON, "-m", "pantheon_desktop", *arguments, folder=Path.cwd())
    elif task == "test":
        call(PYTHON, "-m", "pytest", "-n", "auto", *arguments)
    elif task == "lint":
        call(PYTHON, "-m", "ruff", "check", ".")
        call(PYTHON, "-m", "ruff", "format", "--check", ".")
        call(PYTHON, "-m", "mypy")
        call(SCRIPTS / "lint-imports")
    else:
        # A library has the name `packaging`, so the tools are imported from inside that folder.
        os.environ["PYTHONPATH"] = str(ROOT / "packaging")
        call(PYTHON, "-m", TOOLS[task], *arguments)


def check_wheels() -> None:
    call(pip_install(ROOT / "build" / "wheels-venv", "uv"), ROOT / "packaging" / "wheels.py")


def why_unfit(version: tuple[int, int], system: str) -> str:
    """Say why this Python cannot install the dependencies, or nothing. `system` is as sysconfig names it."""
    this, oldest, newest = (f"{major}.{minor}" for major, minor in (version, OLDEST_PYTHON, NEWEST_PYTHON))
    if version < OLDEST_PYTHON:
        return f"Python {this} is too old for Pantheon Desktop. Run this with Python {oldest} to {newest}."
    if version > NEWEST_PYTHON:
        return (
            f"Python {this} is too new for the libraries that Pantheon Desktop uses. "
            f"Install Python {newest} beside it, and run this with that one."
        )
    if system in ("win-arm64", "win32"):
        return (
            "Some libraries that Pantheon Desktop uses are not made for the Arm or 32-bit edition of Python. "
            "Install the one called 'Windows installer (64-bit)', which also runs on Arm under Windows 11, "
            "and run this with that one."
        )
    return ""


def main() -> None:
    if reason := why_unfit(sys.version_info[:2], sysconfig.get_platform()):
        sys.exit(reason)
    task, *arguments = sys.argv[1:] or [""]
    if task == "package":
        package()
    elif task == "wheels":
        check_wheels()
    elif task == "smoke":
        smoke(arguments)
    elif task in ("run", "test", "lint", *TOOLS):
        develop(task, arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
