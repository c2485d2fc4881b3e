"""Arguments, and the ways in which any command can end."""

import os
import sys

from toklex import COMPILED, __version__
from toklex._cli import streams
from toklex._language.dialects import DIALECTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

_OTHER_COMMANDS = """\
other commands:
  toklex check PATH...    report every lexical fault in files and folders
  toklex export PATH...   write their tokens as JSON Lines or Parquet

To list a file named check or export, write ./check."""


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    streams.prepare()
    try:
        if arguments[:1] == ["check"]:
            status = _check(_with_plain_paths(arguments[1:]))
        elif arguments[:1] == ["export"]:
            status = _export(_with_plain_paths(arguments[1:]))
        else:
            status = _list(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        streams.tell("toklex: interrupted")
        return streams.INTERRUPTED
    except Exception as error:  # a traceback would end with status 1, which means faults
        if streams.is_closed_pipe(error):
            return streams.PIPE_CLOSED
        streams.complain(_describe(error))
        return streams.FAILED
    finally:
        streams.finish()


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'cannot write the output'}: {error.strerror}"
    if isinstance(error, MemoryError):
        return "out of memory"
    return str(error) if isinstance(error, (ValueError, ImportError)) else repr(error)


def _list(arguments: list[str]) -> int:
    from toklex._cli.listing import list_tokens

    if len(arguments) == 1 and _are_paths(arguments):
        return list_tokens(arguments[0], False, None)
    parser = _parser("toklex", "List the tokens of a file, as `python -m tokenize` does.", "host's")
    parser.epilog = _OTHER_COMMANDS
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
    parser.add_argument("-e", "--exact", action="store_true", help="name each operator's own type")
    options = parser.parse_args(arguments)
    return list_tokens(options.file, options.exact, options.target)


def _check(arguments: list[str]) -> int:
    from toklex._cli.check import check
    from toklex._cli.job import Job

    if _are_paths(arguments):
        return check(Job(arguments, [], None), "text")
    description = (
        "Report every lexical fault: strings, brackets, numbers, characters, indentation and\n"
        "encodings. This is a lexical check and not a parser, so `x = = 1` passes."
    )
    parser = _tree_parser("check", description)
    parser.epilog = "Exit status: 0 clean, 1 faults, 2 any other failure."
    parser.add_argument("--format", choices=("text", "json"), default="text")
    options = parser.parse_args(arguments)
    return check(Job(options.paths, options.exclude, options.target), options.format)


def _export(arguments: list[str]) -> int:
    from toklex._cli.export import export
    from toklex._cli.job import Job

    parser = _tree_parser("export", "Write one row a token. A file with faults is exported too.")
    parser.epilog = "Exit status: 0 written, 2 any failure."
    parser.add_argument(
        "--format",
        choices=("jsonl", "parquet"),
        help="default: parquet for OUT.parquet, else jsonl",
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="default: standard output")
    options = parser.parse_args(arguments)
    output = None if options.output == "-" else options.output
    is_named_parquet = (output or "").lower().endswith(".parquet")
    form = options.format or ("parquet" if is_named_parquet else "jsonl")
    if form == "parquet" and output is None and sys.stdout.isatty():
        parser.error("Parquet is binary: name a file with -o")
    return export(Job(options.paths, options.exclude, options.target), form, output)


def _with_plain_paths(arguments: list[str]) -> list[str]:
    """pre-commit passes `-a.py` as it is, and Windows' shells leave `*.py` to the program."""
    found = []
    for before, each in zip(["", *arguments], arguments, strict=False):
        if each.startswith("-") and "." in each and before != "--" and os.path.isfile(each):
            found.append(os.path.join(os.curdir, each))
        elif os.name == "nt" and "*" in each and not before.startswith("--e") and each[0] != "-":
            from glob import glob

            found += sorted(glob(each, recursive=True)) or [each]
        else:
            found.append(each)
    return found


def _are_paths(arguments: list[str]) -> bool:
    """Then no parser is needed. Loading and setting one up takes longer than most files do."""
    return bool(arguments) and not any(each.startswith("-") for each in arguments)


def _tree_parser(command: str, description: str) -> "argparse.ArgumentParser":
    parser = _parser(f"toklex {command}", description, "newest")
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, a folder to walk, or - for standard input"
    )
    parser.add_argument(
        "--exclude",
        action="append",
        default=[],
        metavar="GLOB",
        help="skip the files and folders whose name, or the end of whose path, matches",
    )
    return parser


def _parser(name: str, description: str, default_target: str) -> "argparse.ArgumentParser":
    import argparse

    parser = argparse.ArgumentParser(
        name, description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    build = "compiled" if COMPILED else "uncompiled"
    parser.add_argument("--version", action="version", version=f"toklex {__version__} ({build})")
    parser.add_argument(
        "--target",
        choices=list(DIALECTS),
        metavar="V",
        help=f"the Python version, one of {', '.join(DIALECTS)} (default: the {default_target})",
    )
    return parser
