"""Why pip failed, in words that say what to do about it."""

import platform
import re
import sys
import sysconfig

_NETWORK = re.compile(r"Retrying \(|Could not fetch URL|HTTP error|timed out|SSLError|ProxyError")
_NO_WHEEL = re.compile(
    r"(?:No matching distribution found for|available for your environment:)\s+([\w.-]+)"
)
# Where only some versions of Python have all the libraries. docs/install.md has the whole table.
_ADVICE = {
    ("darwin", "x86_64"): "On an Intel Mac, use Python 3.11, 3.12 or 3.13.",
    ("win32", "arm64"): "On Windows for Arm, use the x64 build of Python 3.11 to 3.14.",
}


def of_pip(output: str) -> str:
    start = "The libraries could not be installed"
    if _NETWORK.search(output):
        return (
            f"{start}, because pip could not reach its index.\n"
            "Check the network, and run the same command again."
        )
    if lacking := _NO_WHEEL.search(output):
        python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
        return (
            f"{start}, because {lacking[1]} is not offered for {python} on this system "
            f"({sysconfig.get_platform()}).\n{_advice()} Then run the same command with it."
        )
    return f"{start}; pip's reason is above.\nPut that right, and run the same command again."


def _advice() -> str:
    if sys.maxsize < 2**32:
        return "This Python is a 32-bit one. Install the 64-bit one."
    usual = "Choose a version from the table in docs/install.md."
    return _ADVICE.get((sys.platform, platform.machine().lower()), usual)
