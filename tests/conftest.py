"""What every test shares."""

import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

NO_REAL_MAPS = "needs the real maps in ../shared/data, which is absent"

# A job started in the background ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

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
        pytest.skip(NO_REAL_MAPS)
    return folder


def pytest_addoption(parser):
    parser.addoption("--install", action="store_true", help="also build the package and install it elsewhere")
    parser.addoption("--effort", type=int, default=1, help="multiply the cases that random tests try")
    parser.addoption(
        "--no-skips", action="store_true", help="fail a test that is skipped, as for want of Chromium"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _unskipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _unskipped((yield), collector.config)


def _unskipped(report, config):
    """The real maps alone may be missing, since they are no part of the project."""
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        reason = report.longrepr[-1]
        if NO_REAL_MAPS not in reason:
            report.outcome, report.longrepr = "failed", f"{reason} (--no-skips)"
    return report
