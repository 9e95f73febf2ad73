# PyInstaller's description of the bridge, for build.py.
from importlib.metadata import packages_distributions, requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.utils.hooks import collect_data_files, collect_submodules


def needed_by(name, extras):
    """A distribution, and all that it depends on."""
    found = {canonicalize_name(name)}
    for each in map(Requirement, requires(name) or ()):
        if each.marker is None or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            found |= needed_by(each.name, each.extras)
    return found


# Whatever else happens to be installed would be swept in, wherever a library could make use of it.
needed = needed_by("witting", ["serve"])
others = [module for module, names in packages_distributions().items() if not needed & {*map(canonicalize_name, names)}]
unserved = ("witting.workbench", "witting.study.sweeps", "witting.bridges.learning")
found = Analysis(
    ["launcher.py"],
    hiddenimports=collect_submodules("witting", lambda name: not name.startswith(unserved)),
    datas=collect_data_files("witting", excludes=["**/__pycache__", "workbench"]),
    excludes=[*unserved, *others, "tkinter"],
    # Numba keeps a kernel beside its source file, and checks it against that file.
    module_collection_mode={"witting": "py"},
)
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="witting")
COLLECT(program, found.binaries, found.datas, name="witting")
