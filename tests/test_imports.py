"""Imports run one way, and `import mlintro` stays light."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import mlintro

PACKAGE = Path(mlintro.__file__).parent
BASE = {"core", "kernels", "foundations", "tables"}
MODELS = {"preprocessing", "supervised", "unsupervised", "reinforcement", "deep"}
MAY_IMPORT = {
    "core": set(),
    "kernels": {"core"},
    "foundations": {"core", "kernels"},
    "tables": {"core", "kernels"},
    "practice": set(),
    "datasets": BASE,
    **dict.fromkeys(MODELS, BASE),
    "unsupervised": BASE | {"supervised"},
    "evaluation": BASE | MODELS,
    "assessment": BASE | MODELS | {"evaluation"},
    "plots": BASE | {"evaluation"},
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_every_folder_has_a_place_in_the_order():
    folders = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert folders == MAY_IMPORT.keys()


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for name in imported_by(path):
            top, inner, *_ = [*name.split("."), None]
            assert top not in ("", "_literate", "tests"), f"{path.name}: {name}"
            assert top != "matplotlib" or folder == "plots", f"{path.name}: {name}"
            if top == "mlintro":
                assert inner in MAY_IMPORT[folder] | {folder}, f"{path.name}: {name}"


def test_importing_the_package_loads_only_numpy():
    code = """
import sys, numpy.random
before = set(sys.modules)
import mlintro
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
print(*sorted(n for n in loaded - sys.stdlib_module_names if not n.startswith("_")))
"""
    ran = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert set(ran.stdout.split()) - {"numpy"} == {"mlintro"}


def test_every_public_name_has_a_doctest():
    from mlintro import plots

    for module in (mlintro, mlintro.datasets, plots):
        for name in module.__all__:
            thing = getattr(module, name)
            if callable(thing):
                assert ">>>" in (thing.__doc__ or ""), name
