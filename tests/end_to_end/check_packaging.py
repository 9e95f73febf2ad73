import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from websockets.sync.client import connect

import witting as w

BUILD = Path(__file__).resolve().parents[2] / "clients" / "packaging" / "build.py"


def test_the_packaged_bridge_plays_the_same_elsewhere_with_no_python_and_compiles_nothing(tmp_path):
    subprocess.run([sys.executable, BUILD, tmp_path / "built"], check=True, timeout=1800)
    # As an installer does, this gives every file a new place and a new date.
    game_folder = shutil.copytree(tmp_path / "built/witting", tmp_path / "My Game", copy_function=shutil.copy)
    shutil.rmtree(tmp_path / "built")
    command = [
        game_folder / "witting",
        "serve",
        "patrol",
        "--set",
        "move=true",
        "--port",
        "0",
        "--stop-with-input",
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env={"HOME": str(tmp_path)}, text=True, **pipes) as bridge:
        with connect(re.search(r"ws://\S+", bridge.stdout.readline())[0], proxy=None) as game:
            for message in [
                {"type": "open", "protocol": 1},
                *[{"type": "frame"}] * 300,
                {"type": "ask", "what": "digest"},
            ]:
                game.send(json.dumps(message))
                reply = json.loads(game.recv(600))
        assert bridge.communicate(timeout=30)[1] == ""
    world = w.load_scenario("patrol")
    world.run(ticks=300)
    assert reply["data"] == world.digest()
