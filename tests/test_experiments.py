"""Short runs of every experiment, and the command that runs them in full."""

import pytest

from experiments import harness, village
from experiments.__main__ import main

EVERY = [each for scenario in harness.scenarios() for each in harness.experiments_of(scenario)]


@pytest.mark.parametrize("experiment", EVERY, ids=lambda experiment: experiment.__name__)
def test_the_claim_holds_on_a_few_seeds(experiment):
    finding = experiment(range(7))
    assert finding.passed, finding


@pytest.mark.parametrize(("passed", "status", "word"), [(True, 0, "pass"), (False, 1, "FAIL")])
def test_the_command_reports_each_finding_in_its_table_and_status(monkeypatch, capsys, passed, status, word):
    def experiment(seeds):
        return harness.Finding("A claim", f"{len(seeds)} from {seeds[0]}", "none", "any", passed)

    monkeypatch.setattr(village, "EXPERIMENTS", [experiment])
    assert main(["village", "--first-seed", "9"]) == status
    last = capsys.readouterr().out.splitlines()[-1]
    assert "50 from 9" in last
    assert word in last


def test_an_unknown_scenario_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["vilage"])
    assert "village" in capsys.readouterr().err
