import ast
from functools import cache

from tests.conftest import ROOT

PACKAGES = ("campus", "spaces", "navigation", "assistant", "fixtures")


@cache
def imports_and_calls():
    """The syntax nodes of those two kinds in all that is installed."""
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom | ast.Call)]


def first_arguments(is_wanted):
    """Of the calls to the functions whose names, as written, it accepts. Only literal ones."""
    return {
        node.args[0].value
        for node in imports_and_calls()
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if is_wanted(ast.unparse(node.func))
    }
