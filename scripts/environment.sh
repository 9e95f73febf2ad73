# Sourced by the other scripts. Sets $root and $bin, and defines `need`.
# PYTHON picks the interpreter that a new environment is built on.

root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd -P)
bin=$root/.venv/bin

# need EXTRAS: see that .venv is up to date and holds the extra "all" or "dev".
need() {
    inputs=$(printf %s "$root" | cat - "$root/requirements.lock" "$root/pyproject.toml" | cksum)
    if [ -x "$bin/python" ] && grep -qsx "$1 $inputs" "$root/.venv/ready"; then
        return
    fi
    for python in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/scripts/install.py" "$1" "$inputs" </dev/null >&2
            return
        fi
    done
    echo "Witting needs Python 3.11 or later. Install it, or set PYTHON to its path." >&2
    exit 1
}
