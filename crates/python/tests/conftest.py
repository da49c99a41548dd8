import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def command():
    """Runs the `ninefold` command, and gives its JSON records."""

    def run(*arguments, text=""):
        call = ["cargo", "run", "--quiet", "--", *map(str, arguments), "--format", "json"]
        done = subprocess.run(
            call, input=text, text=True, capture_output=True, cwd=ROOT, check=False
        )
        assert done.returncode in (0, 1), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
