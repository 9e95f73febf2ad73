"""``python -m witting`` is the ``witting`` command."""

import sys

from witting.cli import main

if __name__ == "__main__":
    sys.exit(main())
