"""A release itself, from the clone's history, in an environment of its own."""

import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from tests.harness.programs import program, unavailable

HERE = Path(__file__).parent
# An upgrade is from an earlier release.
VERSIONS = sorted(
    {found.parent.name for found in HERE.glob("*/surface.txt")}
    - {metadata.version("handraise-hub")}
)

# For any other, it is the commit that added its record.
_COMMITS = {"0.1.0": "ab71c9a"}


def install(version, folder):
    """The folder of its programs."""
    added = _git("log", "--diff-filter=A", "--format=%H", "--", f"{version}/surface.txt")
    commit = _COMMITS.get(version) or added.decode().partition("\n")[0]
    if not (archive := commit and _git("-C", "../..", "archive", commit)):
        pytest.skip(f"The commit of release {version} is not in this clone's history.")
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    uv = program(os.environ.get("UV", "uv"))
    add = [uv, "pip", "install", "--quiet", "--python", ".venv"]
    for command in (
        [uv, "venv", "--quiet", "--no-project", "--python", sys.executable, ".venv"],
        [*add, "-r", "requirements/runtime.txt"],
        [*add, "--no-deps", ".", "./client"],
    ):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            unavailable(f"Release {version} could not be installed: {done.stderr[-300:]}")
    return folder / ".venv/bin"


def _git(*arguments):
    """Empty if it fails, as it does outside a clone."""
    return subprocess.run([program("git"), *arguments], cwd=HERE, capture_output=True).stdout
