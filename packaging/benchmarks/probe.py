"""Run one probe in this process: `probe NAME FILE SEED`. Prints its samples and their targets as JSON.

A probe is a module with `measure(path, seed)`, which gives lists of seconds by the row's name, and `TARGETS`, which
gives each row's limits in B for the usual campaign and the large one. A row whose name ends in ", MB" or ", KB"
is in that unit instead.
"""

import faulthandler
import json
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    faulthandler.enable()
    module = import_module(f"benchmarks.{sys.argv[1]}_probe")
    times = module.measure(Path(sys.argv[2]), int(sys.argv[3]))
    print(json.dumps([times, module.TARGETS]), flush=True)
