import textwrap

import pytest

from witting.scenario import ScenarioError, load_scenario


@pytest.fixture
def write(tmp_path):
    """Write a scenario. One that gives no space gets two rooms and a door, after its own lines."""

    def write(text, name="case.yaml"):
        text = textwrap.dedent(text).lstrip("\n")
        if "space:" not in text:
            text += '\nspace: {text: "#########\\n#...#...#\\n#...+...#\\n#...#...#\\n#########"}\n'
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text, *arguments, **keywords: load_scenario(write(text), *arguments, **keywords)


@pytest.fixture
def fault(load):
    """The error that a scenario is refused with."""

    def fault(text, **keywords):
        with pytest.raises(ScenarioError) as caught:
            load(text, **keywords)
        return caught.value

    return fault
