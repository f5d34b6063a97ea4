"""Try an installed lab on what its packaging could break. docs/releasing.md explains it."""

import argparse
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from installer import SetupError
from installer.startup import first_run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--window", action="store_true", help="also try the window, on an X display of its own"
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, for the files")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what starts the lab")
    given = parser.parse_args()
    if not given.command:
        parser.error("Give the command that starts the lab.")
    try:
        first_run.set_up()
        from installer.trial import command_line, window
        from installer.trial.program import Program

        program = Program(given.command, given.folder.resolve())
        command_line.try_out(program)
        if given.window:
            window.try_out(program)
    except (SetupError, OSError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 2
    print(f"Everything worked. Look at the files in {given.folder}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
