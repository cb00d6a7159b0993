"""Run Python with these arguments, and print the most memory that it held, in MB.

This is a process of its own because a child's peak starts at its parent's, and the benchmark is large.
"""

import resource
import subprocess
import sys

if __name__ == "__main__":
    subprocess.run([sys.executable, *sys.argv[1:]], check=True)
    unit = 1 if sys.platform == "darwin" else 1024
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6)
