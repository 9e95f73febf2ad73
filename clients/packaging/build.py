"""Package the bridge as a folder that needs no Python, with its kernels compiled.

    python clients/packaging/build.py FOLDER

It makes FOLDER/witting, for the system and the kind of processor that it runs on.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from websockets.sync.client import connect

LEVELS = [
    {"text": "...."},
    {"vertices": [0, 0, 0, 9, 0, 0, 9, 0, 9, 0, 0, 9], "triangles": [0, 1, 2, 0, 2, 3]},
]


def compile_kernels(program: Path) -> None:
    """Opening a world compiles all that its kind of level needs."""
    command = [program, "serve", "--port", "0", "--stop-with-input"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bridge:
        address = re.search(r"ws://\S+", bridge.stdout.readline())
        if address is None:
            sys.exit("The packaged bridge did not start.")
        for level in LEVELS:
            with connect(address[0], proxy=None, ping_interval=None) as game:
                game.send(json.dumps({"type": "open", "protocol": 1, "level": level}))
                if (reply := json.loads(game.recv()))["type"] != "opened":
                    sys.exit(f"The packaged bridge failed: {reply['message']}")


def build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        options = ["--log-level", "WARN", "--distpath", folder, "--workpath", work]
        spec = Path(__file__).with_name("witting.spec")
        subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], check=True)
    compile_kernels(folder / "witting" / "witting")
    size = sum(each.stat().st_size for each in (folder / "witting").rglob("*") if not each.is_symlink())
    print(f"{folder / 'witting'} is ready to ship: {size / 1e6:.0f} MB.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build(Path(sys.argv[1]).resolve())
