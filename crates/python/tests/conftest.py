import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def program():
    """The path of the `ninefold` command: `NINEFOLD_COMMAND`, or else a fresh build."""
    if "NINEFOLD_COMMAND" in os.environ:
        return Path(os.environ["NINEFOLD_COMMAND"]).resolve()
    call = ["cargo", "build", "--quiet", "--message-format", "json"]
    messages = map(json.loads, subprocess.check_output(call, cwd=ROOT).splitlines())
    return next(Path(own["executable"]) for own in messages if own.get("executable"))


@pytest.fixture(scope="session")
def command(program):
    """Runs the `ninefold` command, and gives its JSON records."""

    def run(*arguments, text=""):
        call = [program, *map(str, arguments), "--format", "json"]
        done = subprocess.run(
            call, input=text, text=True, capture_output=True, cwd=ROOT, check=False
        )
        assert done.returncode in (0, 1), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
