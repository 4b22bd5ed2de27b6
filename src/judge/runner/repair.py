"""Runs a Python source with one kind of mistake repaired: REPAIR SOURCE.

Each line at which the repair has something to do is named once on standard error.
"""

import ast
import copy
import os
import sys
import tokenize
from typing import Any

REPAIR, SOURCE = sys.argv[1:]
told: set[int] = set()


def tell(line: int) -> None:
    if line not in told:
        told.add(line)
        os.write(2, f"\nrepaired line {line}\n".encode())


class OffTheMap(BaseException):
    """Ends the turn of a loop, or the call, that has come to a negative index."""


def copied(rows: Any, line: int) -> Any:
    if isinstance(rows, list) and rows and isinstance(rows[0], list):
        tell(line)
        return [copy.deepcopy(row) for row in rows]
    return rows


def checked(index: Any, line: int) -> Any:
    if isinstance(index, int) and index < 0:
        tell(line)
        if REPAIR == "SkipNegativeIndex":
            raise OffTheMap
        return 0
    return index


def as_number(value: Any, line: int) -> Any:
    if isinstance(value, str) and value.isdecimal():
        tell(line)
        return int(value)
    return value


def through(helper: str, node: ast.expr) -> ast.expr:
    call = ast.Call(
        ast.Name(f"_gridkeep_{helper}", ast.Load()), [node, ast.Constant(node.lineno)], []
    )
    return ast.copy_location(call, node)


def guarded(body: list[ast.stmt], otherwise: str) -> list[ast.stmt]:
    handler = ast.ExceptHandler(
        ast.Name("_gridkeep_OffTheMap", ast.Load()), None, ast.parse(otherwise).body
    )
    return [ast.Try(body, [handler], [], [])]


def is_shallow_copy(node: ast.AST) -> bool:
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        return ast.unparse(node.slice) == ":"
    return isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in ("copy", "list")


class Repairer(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if (
            REPAIR == "CopyRepeatedRows"
            and isinstance(node, ast.BinOp)
            and isinstance(node.op, ast.Mult)
        ):
            return through("copied", node)
        if REPAIR == "CopyDeeply" and isinstance(node, ast.expr) and is_shallow_copy(node):
            return through("copied", node)
        if REPAIR == "CompareDigits" and isinstance(node, ast.Compare):
            right = node.comparators[0]
            if isinstance(right, ast.Constant) and isinstance(right.value, int):
                node.left = through("as_number", node.left)
        # Only a cell of a grid counts, and `-1` in the source is meant.
        if (
            REPAIR.endswith("Index")
            and isinstance(node, ast.Subscript)
            and isinstance(node.value, ast.Subscript)
        ):
            for part in node, node.value:
                if isinstance(part.slice, (ast.Name, ast.BinOp)):
                    part.slice = through("checked", part.slice)
        if REPAIR == "SkipNegativeIndex" and isinstance(node, (ast.For, ast.FunctionDef)):
            node.body = guarded(node.body, "pass" if isinstance(node, ast.For) else "return 0")
        return node


with tokenize.open(SOURCE) as file:
    tree = ast.parse(file.read())
ast.fix_missing_locations(Repairer().visit(tree))
if REPAIR == "KeepRecursionLimit":
    vars(sys)["setrecursionlimit"] = lambda _limit: None
helpers = {f"_gridkeep_{it.__name__}": it for it in (copied, checked, as_number, OffTheMap)}
sys.argv = [SOURCE]
names = {"__name__": "__main__", "__file__": SOURCE, **helpers}
exec(compile(tree, SOURCE, "exec"), names)  # noqa: S102 - Running the source is the job.
