"""The command line. It needs no display."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from app import __version__
from app.cli import commands, lesson_commands, mark, options
from app.cli.arguments import Arguments
from app.errors import LabError
from app.limits import MAX_FRAMES
from app.plotting import export
from app.running.machine import keep_freed_memory
from app.scenes.registry import COMMANDS, VIEWS


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    """Only an experiment that the arguments name gets its flags, as they are slow to derive."""
    parser = argparse.ArgumentParser(
        "perceptron-lab",
        usage="%(prog)s [FILE]\n       %(prog)s COMMAND ...",
        description="With no command, open the window: on FILE, a saved lab (.plab), a lesson "
        "(.toml) or a table, if one is given.",
    )
    parser.add_argument("--version", action="version", version=f"Perceptron Lab {__version__}")
    choices = parser.add_subparsers(
        dest="command", required=True, title="commands", prog=parser.prog
    )

    run = choices.add_parser("run", help="run an experiment, for its numbers or its plot")
    experiments = run.add_subparsers(dest="name", required=True, metavar="EXPERIMENT")
    for name, (experiment, summary, *_) in COMMANDS.items():
        each = experiments.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in arguments:
            options.add_options(each, experiment)
            _add_output(each)

    plot = choices.add_parser("plot", help="draw any view of the window", allow_abbrev=False)
    plot.add_argument("name", choices=VIEWS, metavar="VIEW", help=", ".join(VIEWS))
    options.add_options(plot, None)
    _add_output(plot, f". A .gif plays the scene, in at most {MAX_FRAMES} frames")

    figures = choices.add_parser("figures", help="write all 18 figures, with their numbers")
    figures.add_argument("folder", type=Path, metavar="DIR")
    figures.add_argument("--format", type=str.lower, choices=export.KINDS, default="png")

    sheet = choices.add_parser("worksheet", help="write a lesson as a PDF to hand out, or its key")
    sheet.add_argument("lesson", metavar="LESSON", help="A built-in lesson's number, or a file")
    sheet.add_argument("-o", "--output", type=Path, metavar="FILE.pdf", required=True)
    sheet.add_argument("--key", action="store_true", help="Write the key, and not the sheet")
    sheet.add_argument(
        "--variant",
        metavar="K",
        default="0",
        help="0 is the lesson as written. A range such as 1-30 writes FILE-1.pdf to FILE-30.pdf",
    )

    copy = choices.add_parser("hand-out", help="write a lesson as homework, without its answers")
    copy.add_argument("lesson", metavar="LESSON", help="A built-in lesson's number, or a file")
    copy.add_argument("-o", "--output", type=Path, metavar="FILE.toml", required=True)

    marks = choices.add_parser("mark", help="mark a class's hand-ins, and write the gradebook")
    marks.add_argument("lesson", metavar="LESSON", help="Your own copy: a number, or a file")
    marks.add_argument("source", type=Path, metavar="FOLDER_OR_ZIP", help="The hand-ins")
    marks.add_argument(
        "-o", "--output", type=Path, metavar="FILE", required=True, help="A .csv or .xlsx file"
    )
    marks.add_argument(
        "--feedback", type=Path, metavar="DIR", help="Also write a PDF for each student"
    )

    choices.add_parser("settings", help="list the settings that --set and lessons accept")
    choices.add_parser("prepare", help="compile the simulations now, and not at their first use")
    return parser


def _add_output(parser: argparse.ArgumentParser, more: str = "") -> None:
    text = "A .csv, .png, .svg or .pdf file; by default, CSV on standard output"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=text + more)


def _with_negative_values(arguments: Sequence[str]) -> list[str]:
    """Turn `--slope -1,1` into `--slope=-1,1`, which argparse does not take for two flags."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _run_command(given: Arguments) -> None:
    match given["command"]:
        case "run":
            commands.run(COMMANDS[given["name"]], given)
        case "plot":
            commands.plot(VIEWS[given["name"]], given)
        case "figures":
            commands.write_figures(given["folder"], given["format"])
        case "worksheet":
            lesson_commands.write_worksheet(
                given["lesson"], given["output"], key=given["key"], variant=given["variant"]
            )
        case "hand-out":
            lesson_commands.write_students_copy(given["lesson"], given["output"])
        case "mark":
            lesson = lesson_commands.load_lesson(given["lesson"])
            mark.mark(lesson, given["source"], given["output"], feedback=given["feedback"])
        case "settings":
            commands.list_settings()
        case "prepare":
            commands.prepare()


def main(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may have no α
    keep_freed_memory()
    given = vars(_parser(arguments).parse_args(_with_negative_values(arguments)))
    try:
        _run_command(given)
    except LabError as error:
        print(f"perceptron-lab: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
