"""Runs the manual's `console` blocks, and compares what they print.

A page's blocks run in order, in one folder that starts with a copy of `examples/`. In the output
shown, `…` stands for any text within a line, or for any lines if it stands alone. Times and rates
need not be the same. A block that opens with `console slow` takes too long for a test.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TIME = re.compile(r"\d[\d.,]* ?(million |[kM] )?([nµm]?s\b|a second|/s\b)")


def transcript(page):
    """Each command with the lines below it. A line that starts with `> ` continues a command."""
    for block in re.findall(
        r"^```console\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    ):
        for command, more, shown in re.findall(
            r"^\$ (.*\n)((?:> .*\n)*)((?:(?!\$ ).*\n)*)", block, re.MULTILINE
        ):
            yield command + re.sub(r"(?m)^> ", "", more), shown


def plain(text):
    """A table's columns move when a time gets another digit, so runs of spaces count as one."""
    lines = (" ".join(TIME.sub("TIME", line).split()) for line in text.splitlines())
    return [line for line in lines if line]


def matches(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "…" else re.escape(line).replace("…", ".*") + r"\n"
        for line in plain(shown)
    )
    return re.fullmatch(pattern, "".join(line + "\n" for line in plain(printed))) is not None


def test_only_times_and_dots_may_differ():
    assert matches("a 1.5 ms\n…\nd … f\n", "a  20 µs\nb\nc\nd e f\n")
    assert not matches("a 1\n", "a 2\n")
    assert not matches("a\n", "a\nb\n")
    assert not matches("", "a\n")


@pytest.mark.parametrize("page", [p for p in PAGES if any(transcript(p))], ids=lambda p: p.name)
def test_each_command_prints_what_the_page_shows(page, program, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = os.pathsep.join(
        [str(program.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    )
    for command, shown in transcript(page):
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        assert matches(shown, done.stdout), f"$ {command}{done.stdout}"
        assert shown or done.returncode == 0, command
