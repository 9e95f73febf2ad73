"""In this process, kernels that promise steady types are held to it. Subprocesses run as for users."""

from witting.core import compile

compile.TYPE_EVERY_CALL = True
