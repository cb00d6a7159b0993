"""Run one probe in this process: `probe NAME FILE SEED`. Prints its samples and their targets as JSON."""

import json
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    module = import_module(f"benchmarks.{sys.argv[1]}_probe")
    times = module.measure(Path(sys.argv[2]), int(sys.argv[3]))
    print(json.dumps([times, module.TARGETS]))
