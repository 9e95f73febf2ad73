"""Installed elsewhere, with none of the extras, Witting runs as it does here."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from witting.scenario import load_scenario

ROOT = Path(__file__).resolve().parents[1]
TICKS = 200


def call(*command, cwd=None):
    clean = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHONPATH", "GIT_"))}
    result = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def source(request, tmp_path):
    """A git repository of the files as they stand here, committed or not."""
    if not request.config.getoption("--install"):
        pytest.skip("installs and compiles afresh, which is slow; pass --install")
    folder = tmp_path / "source"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", "__pycache__"))
    call("git", "init", "--quiet", cwd=folder)
    call("git", "add", ".", cwd=folder)
    call(
        "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "All", cwd=folder
    )
    return folder


def wheel(source):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    return next((source / "dist").glob("witting-*.whl"))


def git_url(source):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_gives_the_same_digest(package, source, tmp_path):
    commands = tmp_path / "elsewhere" / "bin"
    call(sys.executable, "-m", "venv", commands.parent)
    call(commands / "pip", "install", "--constraint", ROOT / "requirements.lock", package(source))
    shutil.rmtree(source)

    output = call(
        commands / "witting", "run", "village", "--seed=3", f"--ticks={TICKS}", "--json", cwd=tmp_path
    )

    world = load_scenario("village", seed=3)
    world.run(ticks=TICKS)
    assert json.loads(output)["digest"] == world.digest()
