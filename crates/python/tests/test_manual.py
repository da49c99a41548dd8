import re
import subprocess
import sys
from pathlib import Path

import ninefold
import pytest

ROOT = Path(__file__).parents[3]
EXAMPLES = [
    example
    for page in ("README.md", "docs/python.md")
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_runs(example, tmp_path):
    (tmp_path / "example.py").write_text(example)
    done = subprocess.run(
        [sys.executable, "example.py"], cwd=tmp_path, capture_output=True, check=False
    )
    assert done.returncode == 0 and done.stdout, done.stderr.decode()


def test_the_stubs_match_the_native_module(tmp_path):
    (tmp_path / "allowed").write_text("ninefold._native.(Stacked|__all__)\n")
    call = [sys.executable, "-m", "mypy.stubtest", "ninefold._native", "--allowlist", "allowed"]
    done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    assert all(getattr(ninefold, name).__doc__ for name in ninefold.__all__)
