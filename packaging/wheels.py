"""Check that every system and Python can install the project from wheels alone. `dev.py wheels` runs this."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from dev import CONSTRAINTS, NEWEST_PYTHON, OLDEST_PYTHON, ROOT

PYTHONS = [f"3.{minor}" for minor in range(OLDEST_PYTHON[1], NEWEST_PYTHON[1] + 1)]
# uv's name for each system. Windows on Arm runs the x64 Python, since uharfbuzz has no wheel for its own.
SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "macOS 14 on Arm": "aarch64-apple-darwin",
    "macOS 14 on Intel": "x86_64-apple-darwin",
    "Linux on x64, glibc 2.35": "x86_64-manylinux_2_35",
    "Linux on Arm, glibc 2.39": "aarch64-manylinux_2_39",
    "macOS 13 on Arm": "aarch64-apple-darwin",
    "macOS 13 on Intel": "x86_64-apple-darwin",
    "Linux on Arm, glibc 2.36": "aarch64-manylinux_2_36",
}
# Qt has no wheel for these systems with a later Python.
LAST_PYTHON = {"macOS 13 on Arm": "3.14", "macOS 13 on Intel": "3.14", "Linux on Arm, glibc 2.36": "3.13"}


def obstacle(system: str, python: str) -> str:
    """Resolve the dependencies without installing them. Return why that fails, or nothing."""
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"),
        *("--extra", "dev", "--extra", "package", "--constraint", str(CONSTRAINTS)),
        *("--python-platform", SYSTEMS[system], "--python-version", python, "--only-binary", ":all:"),
    ]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0" if "macOS 13" in system else "14.0"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")
    return (done.stderr or "uv failed.") if done.returncode else ""


def main() -> None:
    pairs = [
        (system, python)
        for system in SYSTEMS
        for python in PYTHONS
        if python <= LAST_PYTHON.get(system, python)
    ]
    with ThreadPoolExecutor() as pool:
        obstacles = list(pool.map(lambda pair: obstacle(*pair), pairs))
    for (system, python), found in zip(pairs, obstacles, strict=True):
        print(f"{system}, Python {python}: {found or 'ok'}")
    sys.exit(any(obstacles))


if __name__ == "__main__":
    main()
