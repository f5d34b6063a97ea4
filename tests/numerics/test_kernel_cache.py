"""Numba compiles a cached kernel again only when the kernel's own file changes."""

import ast
from pathlib import Path

import numerics


def borrowed_names(source):
    """What a file's kernels take from the project's other files, perhaps by way of a constant."""
    statements = ast.parse(source).body
    foreign = set()
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and statement.module.startswith("numerics"):
            foreign |= {name.asname or name.name for name in statement.names}
        if isinstance(statement, ast.Assign) and names_in([statement.value]) & foreign:
            foreign |= names_in(statement.targets)
    functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
    kernels = [each for each in functions if "njit" in names_in(each.decorator_list)]
    return foreign & names_in([line for kernel in kernels for line in kernel.body])


def names_in(nodes):
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def test_no_kernel_goes_stale_when_another_file_changes():
    for path in Path(numerics.__file__).parent.rglob("*.py"):
        assert not borrowed_names(path.read_text(encoding="utf-8")), path.name


def test_a_borrowed_function_or_constant_would_be_noticed():
    source = "from numerics.a import f, N\nM = 2 * N\n@njit(cache=True)\ndef g(): return f(M)"
    assert borrowed_names(source) == {"f", "M"}
