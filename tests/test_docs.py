"""Every code block of the README and the docs works as printed."""

import re
import shlex
import sys
import types
from pathlib import Path

import pytest

from witting.cli import main
from witting.scenario import load_scenario

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# ([\w/-]+\.\w+)\n")
COMMAND = re.compile(r"^(?:\$ )?(?:witting|scripts/run) (.*)$", re.MULTILINE)


def blocks(text):
    """Each block's language, first line number and code."""
    for match in BLOCK.finditer(text):
        indent, language, code = match.groups()
        yield language, text.count("\n", 0, match.start(3)) + 1, re.sub(f"(?m)^{indent}", "", code)


def run_page(page, module, real_maps):
    """Run a page's blocks in order. One that starts with a comment naming a file is written to that file."""
    for language, line, code in blocks(page.read_text(encoding="utf-8")):
        named = FILE_NAME.match(code)
        if named:
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(code, encoding="utf-8")
        if language == "python":
            exec(compile("\n" * (line - 1) + code, str(page), "exec"), vars(module))
        elif language == "yaml" and not named:
            Path(f"line-{line}.yaml").write_text(code, encoding="utf-8")
            load_scenario(f"line-{line}.yaml")
        elif language in ("sh", "bash", "console"):
            for command in COMMAND.findall(code.replace("\\\n", "")):
                arguments = [real_maps(each) for each in shlex.split(command, comments=True)]
                assert main(arguments) == 0, f"{page.name}, block at line {line}: witting {command}"


@pytest.fixture
def run(tmp_path, monkeypatch, request):
    module = types.ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)

    def real_maps(argument):
        if argument.startswith("../shared/data/"):
            return str(request.getfixturevalue("shared_data") / argument.removeprefix("../shared/data/"))
        return str(ROOT / argument) if argument.startswith("examples/") else argument

    return lambda page: run_page(page, module, real_maps)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_code_on_a_page_works(page, run):
    run(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "block", ["python\nassert 1 == 2", "yaml\nspace: {txt: .}", "sh\nwitting run nowhere.yaml"]
)
def test_a_false_block_is_caught(block, run, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"Some words.\n\n```{block}\n```\n")
    with pytest.raises(Exception, match=r"1 == 2|txt|nowhere|^$"):
        run(page)


def test_the_page_of_settings_is_what_the_schema_prints(capsys):
    assert main(["schema", "--markdown"]) == 0
    assert capsys.readouterr().out == (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
