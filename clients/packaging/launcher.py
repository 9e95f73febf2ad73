"""The ``witting`` command, as it is packaged for a game."""

import os
import sys

# Kernels are shipped compiled, so they must not count on the features of the machine that built them.
os.environ["NUMBA_CPU_NAME"] = "generic"
os.environ.pop("NUMBA_CACHE_DIR", None)

from witting.cli import main

sys.exit(main())
