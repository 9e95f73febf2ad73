"""What every test shares."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# No deadline, because the first example of a test may have to compile a kernel.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real maps, whose licences keep them out of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real maps in ../shared/data, which is absent")
    return folder


def pytest_addoption(parser):
    parser.addoption("--install", action="store_true", help="also build the package and install it elsewhere")
