"""Prints the imports among the files of a package, by Python's own parser and
module finder: importer, target, and "runtime" if it runs as the file loads."""

import ast
import importlib.machinery
import importlib.util
import pathlib
import sys

package = pathlib.Path(sys.argv[1]).resolve()


def find(module):
    folders, spec = [str(package.parent)], None
    for part in module.split("."):
        finder = folders and importlib.machinery.FileFinder(folders[0], (importlib.machinery.SourceFileLoader, [".py"]))
        spec = finder and finder.find_spec(part)
        if not spec:
            return None
        folders = spec.submodule_search_locations
    return spec.origin and pathlib.Path(spec.origin)


def imports(node, runs):
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        yield node, runs
    for field, value in ast.iter_fields(node):
        guarded = isinstance(node, ast.If) and field == "body" and ast.unparse(node.test).split(".")[-1] == "TYPE_CHECKING"
        deferred = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
        for child in value if isinstance(value, list) else []:
            if isinstance(child, ast.AST):
                yield from imports(child, runs and not guarded and not deferred)


def is_own(file):
    return file and package in file.parents and "_vendor" not in file.relative_to(package).parts


for file in filter(is_own, package.rglob("*.py")):
    parent = ".".join(file.relative_to(package.parent).parts[:-1])
    for node, runs in imports(ast.parse(file.read_bytes()), True):
        for name in node.names:
            if isinstance(node, ast.Import):
                target = find(name.name)
            else:
                module = importlib.util.resolve_name("." * node.level + (node.module or ""), parent)
                target = find(f"{module}.{name.name}") or find(module)
            if is_own(target) and target != file:
                ends = (path.relative_to(package).as_posix() for path in (file, target))
                print(*ends, "runtime" if runs else "deferred", sep="\t")
