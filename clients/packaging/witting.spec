# PyInstaller's description of the bridge, for build.py.
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

UNSERVED = ("witting.workbench", "witting.study.sweeps", "witting.bridges.learning")
found = Analysis(
    ["launcher.py"],
    hiddenimports=collect_submodules("witting", lambda name: not name.startswith(UNSERVED)),
    datas=collect_data_files("witting", excludes=["**/__pycache__", "workbench"]) + copy_metadata("witting"),
    # Libraries that Witting's own can make use of, and that would be swept in if they happen to be installed.
    excludes=[*UNSERVED, "hypothesis", "matplotlib", "mypy", "networkx", "pandas", "PIL", "pytest", "scipy", "setuptools", "tkinter"],
    # Numba keeps a kernel beside its source file, and checks it against that file.
    module_collection_mode={"witting": "py"},
)
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="witting")
COLLECT(program, found.binaries, found.datas, name="witting")
