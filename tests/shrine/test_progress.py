"""Keeping a player's games: none is lost, and no option is dropped."""

import io
from pathlib import Path
from types import SimpleNamespace

import pytest

import witting as w
from witting.cli import main
from witting.scenario.progress import progress_path
from witting.workbench.addons import lives
from witting.workbench.run import Run
from witting.workbench.source import Source


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("typer.get_app_dir", lambda name: tmp_path / name)

    def play(line, choices=""):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(choices.split())))
        status = main(["play", *line.split()])
        return SimpleNamespace(status=status, said="".join(capsys.readouterr()))

    return play


def made(path):
    return " ".join(key for life in w.World.load(path).saga.lives for key in life.choices)


def usual():
    return progress_path(w.load_scenario("shrine"))


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_save_goes_on_in_its_own_file(play):
    play("shrine --save p", "mystic")
    play("shrine", "wounded closer")
    assert "Saved in p. The same command goes on" in play("p", "closer").said
    play("p --save ./p", "mimic")
    assert (made("p"), made(usual())) == ("mystic closer mimic", "wounded closer")


@pytest.mark.parametrize("start", ["p", "p --seed 4", "film"])
def test_a_game_branches_into_another_file_and_goes_on_there(play, start):
    play("shrine --save p", "mystic")
    w.World.load("p").record().save("film")
    assert "Saved in" not in play(f"{start} --save q").said
    assert "To go on: witting play q" in play(f"{start} --save q", "closer").said
    play(f"{start} --save q", "mimic")
    assert (made("p"), made("q")) == ("mystic", "mystic closer mimic")


@pytest.mark.parametrize("options", ["--set dt=30", "--set dt=30 --seed 9 --save p"])
def test_the_options_that_began_a_game_go_on_with_it(play, options):
    play(f"shrine {options}", "mystic closer mimic ritual onward wounded")
    assert "Going on in life 2" in play(f"shrine {options}").said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("p --save other", "To go on with it: witting play other"),
        ("p --save slow", "To go on with it: witting play slow"),
        ("shrine --save p --seed 9", "another story, seed or settings"),
        ("shrine --save p --set dt=0.5", "another story, seed or settings"),
        ("shrine --save p --set saga.lives=2", "another story, seed or settings"),
        ("shrine --set dt=0.5", "another story, seed or settings"),
        ("p --save village", "a save of something else"),
        ("p --new", "--new does not apply"),
        ("film", "add --save FILE"),
        ("film --save film", "not a save"),
    ],
)
def test_what_would_lose_a_game_or_drop_an_option_is_refused(play, line, cause):
    for options in ("", "--save p", "--save slow --set dt=30"):
        play(f"shrine {options}", "mystic")
    play("shrine --save other", "wounded")
    w.World.load("p").record().save("film")
    w.World(w.Grid.from_text(".")).save("village")
    before, result = files(), play(line, "1")
    assert result.status == 2 and cause in result.said and files() == before


def test_new_overwrites_and_is_not_the_way_to_go_on(play):
    play("shrine --save p", "mystic")
    assert "To go on: witting play p" in play("shrine --save p --new", "wounded").said
    assert made("p") == "wounded"


def test_a_finished_game_in_the_player_s_own_file_is_kept(play):
    Path("p").touch()
    assert "The end." in play("shrine --set saga.lives=1 --save p", "mystic closer mimic ritual 1").said
    before = files()
    assert "This game is over" in play("shrine --set saga.lives=1 --save p", "wounded").said
    assert files() == before


def test_a_save_in_the_workbench_replaces_no_other_game(play):
    def choose(key):
        source = Source.open("p")
        run = Run(source.world, "p", None)
        run.head.choose(key)
        lives.saga_choose(SimpleNamespace(source=source, run=run, changeable=lambda: run))
        return not lives.saga_now(SimpleNamespace(world=run.head, run=run))["unkept"]

    play("shrine --save p", "mystic")
    play("shrine", "wounded")
    assert not choose("closer")
    assert made(usual()) == "wounded"
    play("shrine --new", "mystic")
    assert choose("closer")
    assert made(usual()) == "mystic closer"
