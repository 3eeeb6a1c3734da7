"""Writes the pages of measures and of commands from the code. A test fails if they differ."""

from pathlib import Path

import typer

import textsim
from textsim.cli.commands import COMMANDS, application
from textsim.measures.base import DIMENSIONS
from textsim.measures.catalogue import Description, describe

REFERENCE = Path(__file__).with_name("reference")
INTRODUCTION = """\
# Measures

This page describes each measure. In a shell, `textsim measures NAME` prints one entry.

Every score runs from 0 to 1, and a higher score means closer texts. `a` is the derived, suspect or
candidate text, and `b` is the source or reference. `|a|` is the length of a in the measure's units.
The direction is that of the default parameters. The cost says how the time for one pair grows.

The formulas leave out equal and empty texts, which follow [the contract](contract.md).
[Units](library.md#units) explains the parameters `unit`, `lowercase`, `drop_stopwords` and
`language`. The classes are in `textsim.measures`.
"""


def built_in() -> list[Description]:
    classes = {getattr(textsim.measures, name) for name in textsim.measures.__all__}
    names = [name for name in textsim.available() if type(textsim.measure(name)) in classes]
    names = sorted([*names, "built-in"])
    return sorted(map(describe, names), key=lambda found: DIMENSIONS.index(found.dimension))


def escaped(text: str) -> str:
    return text.replace("|", r"\|")


def overview(found: Description) -> str:
    link = f"[`{found.name}`](#{found.name})"
    return f"| {link} | {found.dimension} | {found.direction} | {escaped(found.summary)} |"


def section(found: Description) -> str:
    fields = {
        "Direction": found.direction,
        "Parameters": ", ".join(f"`{parameter}`" for parameter in found.parameters) or "none",
        **found.fields,
    }
    listed = "\n".join(f"- **{key}:** {value}" for key, value in fields.items())
    anchor = f'<a id="{found.name}"></a>\n\n' * ("+" in found.name)  # a heading's own drops signs
    example = f"```pycon\n{found.example}\n```"
    return f"{anchor}## {found.name}\n\n{found.summary}\n\n{listed}\n\n{example}\n"


def measures_page() -> str:
    measures = built_in()
    table = ["| Measure | Dimension | Direction | What it compares |", "|---|---|---|---|"]
    return "\n".join([INTRODUCTION, *table, *map(overview, measures), "", *map(section, measures)])


def commands_page() -> str:
    parts = [
        "# Commands\n\nThis page shows what `textsim COMMAND --help` prints. Some "
        "[rules hold for all commands](command-line.md).\n"
    ]
    for name, command in typer.main.get_command(application(COMMANDS)).commands.items():
        context = command.context_class(command, info_name=f"textsim {name}", terminal_width=92)
        parts.append(f"## {name}\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join(parts)


PAGES = {REFERENCE / "measures.md": measures_page, REFERENCE / "commands.md": commands_page}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text(page(), encoding="utf-8")
