"""Build the private environment for environment.sh: ``install.py EXTRA INPUTS``.

``.venv/ready`` has a line for each extra installed from these inputs. It is absent while anything is
changing, so an interrupted set-up starts again from nothing.
"""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
READY = VENV / "ready"
PYTHON = VENV / "bin" / "python"


def install(extra: str, inputs: str) -> None:
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        held = READY.read_text().splitlines() if READY.exists() and PYTHON.exists() else []
        if f"{extra} {inputs}" in held:
            return
        print(f"Setting up {VENV}; this happens once.", flush=True)
        READY.unlink(missing_ok=True)
        extras = sorted({"all", extra})
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
        commands = [[*pip, "--constraint", "requirements.lock", "--editable", f".[{','.join(extras)}]"]]
        if f"all {inputs}" not in held:
            shutil.rmtree(VENV, ignore_errors=True)
            commands.insert(0, [sys.executable, "-m", "venv", VENV])
        for command in commands:
            # The child holds the lock too, in case it outlives this process.
            subprocess.run(command, cwd=ROOT, check=True, pass_fds=[lock.fileno()])
        READY.write_text("".join(f"{each} {inputs}\n" for each in extras))


if __name__ == "__main__":
    try:
        install(*sys.argv[1:])
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
