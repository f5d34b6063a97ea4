"""Memory at the limits, and the time to refuse what is past them (Linux).

python -m tests.benchmarks.limits
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MANY = "--trials 200 --threads 64"
AT_THE_LIMITS = [
    "line-histogram --count 5000",
    f"simulate --dimension 1000 --alpha 5 --rivals hebb,margin {MANY}",
    f"simulate --dimension 1000 --alpha 0.2 {MANY}",
    f"simulate --dimension 26 --weights cube --noise 0.1 --alpha 192 {MANY}",
    f"y-histogram --dimension 1000 --examples 5000 {MANY}",
    f"simulate {MANY}",
]
PAST_THEM = [
    "line-curves --count 5001",
    "line-curves --m 1000001",
    "learning-curves --alpha 1000001",
    "simulate --dimension 1001",
    "simulate --dimension 27 --weights cube",
    "simulate --alpha 50.01",
]


def measure(arguments, patience=15):
    """Exit status, seconds and peak megabytes. A long run is interrupted, as by Ctrl+C."""
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen(
        [sys.executable, "main.py", "run", *arguments], stdout=quiet, stderr=quiet
    )
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        time.sleep(0.01)
        if time.perf_counter() - began > patience:
            os.kill(process.pid, signal.SIGINT)
            ended = os.wait4(process.pid, 0)
            break
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    seconds, megabytes = time.perf_counter() - began, ended[2].ru_maxrss // 1024
    print(f"status {process.returncode}, {seconds:.2f} s, {megabytes} MB: {' '.join(arguments)}")


def main():
    for line in AT_THE_LIMITS + PAST_THEM:
        measure(line.split())
    with tempfile.TemporaryDirectory() as folder:
        for rows in (5001, 1_000_000, 1_500_000):
            (path := Path(folder) / f"{rows}.csv").write_text("0.1234,0.5678,1\n" * rows)
            measure(["line-curves", "--points", str(path)])


if __name__ == "__main__":
    main()
