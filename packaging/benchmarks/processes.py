"""Whole processes, timed from outside."""

import os
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent


def processor_time():
    """Seconds of work so far, with that of the processes which helped and have ended."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def start(*arguments):
    """Seconds until the window has painted, and its memory then."""
    began, command = time.perf_counter(), [sys.executable, HERE / "start_probe.py", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "painted\n"
        return time.perf_counter() - began, int(
            subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])
        )


def _python(*arguments):
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert not done.returncode, done.stderr[-2000:]
    return time.perf_counter() - began, done.stdout


def whole_process(*arguments):
    """Seconds that `pantheon` takes."""
    return _python("-m", "pantheon_desktop", *arguments)[0]


def with_peak_memory(module, *arguments):
    """Seconds that a module takes, the most MB that it holds, and what it prints."""
    seconds, said = _python(HERE / "peak_memory.py", "-m", module, *arguments)
    return seconds, float(said.splitlines()[-1]), said
