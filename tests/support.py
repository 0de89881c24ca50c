"""Runs the command line in this process."""

import cProfile
import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from publisher.cli import publish

ROOT = Path(__file__).parent.parent


def need(found, name):
    """What is not Python's to install may be missing, except in CI."""
    if not found:
        (pytest.fail if "PUBLISH_REQUIRE_PROGRAMS" in os.environ else pytest.skip)(f"{name} is not installed")
    return found


def run(*arguments, status=0):
    """A traceback fails the test, whatever the status."""
    result = CliRunner().invoke(publish, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def characters(*arguments, command="pregens"):
    return json.loads(run(command, *arguments, "--format", "json", "--quiet").stdout)["characters"]


def write_files(folder, files):
    """`files` maps relative paths to text or bytes."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def calls_made(job):
    """Counts the calls that a job makes: a measure of its work that no busy computer changes."""
    with cProfile.Profile() as profile:
        job()
    return sum(entry.callcount for entry in profile.getstats())
