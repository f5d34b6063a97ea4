"""The lab on trial, and the folder that it works in."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from installer import SetupError


class Program:
    def __init__(
        self,
        command: Sequence[str | Path],
        folder: Path,
        *,
        variables: Mapping[str, str] = os.environ,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise SetupError(f"{folder} is not empty. An old file there could hide a fault.")
        self.folder = folder
        self.saved_marking = folder / "marking"
        self._command = list(command)
        if Path(command[0]).is_file():  # it will be started from another folder
            self._command[0] = Path(command[0]).absolute()
        self._variables = {**variables, "PERCEPTRON_LAB_MARKING": self.saved_marking.name}

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [*self._command, *arguments],
            cwd=self.folder,
            env=self._variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, words: str) -> str:
        """Gives all that the command printed."""
        return finish(self.start(*words.split()), words)


def finish(process: subprocess.Popen[str], what: str) -> str:
    printed, _ = process.communicate()
    if process.returncode or "Traceback" in printed:
        raise SetupError(f"{printed}\n{what} failed, and ended with {process.returncode}.")
    return printed
