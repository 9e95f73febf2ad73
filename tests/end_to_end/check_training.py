import os
import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "learning" / "train_thief.py"


def test_the_example_s_policy_clearly_beats_random_play():
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    printed = subprocess.check_output(
        [sys.executable, EXAMPLE, "60"], env=environment, text=True, timeout=900
    )
    (random, its_margin), (trained, margin) = (
        map(float, each) for each in re.findall(r"(\S+) \+/- (\S+)", printed)
    )
    assert trained - 2 * margin > random + 2 * its_margin
