import contextlib
import signal

import pytest

import witting as w

#: An input that takes this many processor seconds, compiling included, is taken to hang.
HANG = 120


@pytest.fixture
def effort(request):
    return request.config.getoption("--effort")


class Trials:
    """``with trials(note):`` tries one input, which has to work or be refused with a clear message."""

    def __init__(self):
        self.tried = self.refused = 0

    @contextlib.contextmanager
    def __call__(self, note, refusal=w.WittingError):
        self.tried += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
        try:
            yield
        except refusal as error:
            self.refused += 1
            assert 10 < len(str(error)) < 2000, note
        except BaseException as error:
            error.add_note(note)
            raise
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@pytest.fixture
def trials(record_property):
    before = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("this input hangs"))
    yield (made := Trials())
    signal.signal(signal.SIGVTALRM, before)
    record_property("inputs", made.tried)
    record_property("refused", made.refused)
