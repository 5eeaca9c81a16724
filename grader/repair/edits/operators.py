"""Edits for a wrong comparison, condition, operator or pair of parentheses."""

from __future__ import annotations

import ast
import itertools
from typing import Any, Iterator

from grader.model.mistakes import Nature
from grader.model.trees import called
from grader.repair.code import (
    LIKELY,
    PLAUSIBLE,
    RARE,
    UNUSUAL,
    Change,
    Edit,
    Span,
    number_of,
)
from grader.repair.scope import ScopedCode

# What may have been meant, from the likeliest.
_COMPARISONS: dict[type, list[str]] = {
    ast.Lt: ["<=", ">", ">=", "==", "!="],
    ast.LtE: ["<", ">=", ">", "==", "!="],
    ast.Gt: [">=", "<", "<=", "==", "!="],
    ast.GtE: [">", "<=", "<", "==", "!="],
    ast.Eq: ["!=", "<=", ">=", "<", ">", "in"],
    ast.NotEq: ["==", "<", ">", "not in"],
    ast.In: ["not in", "=="],
    ast.NotIn: ["in", "!="],
    ast.Is: ["==", "is not"],
    ast.IsNot: ["!=", "is"],
}
OPERATORS: dict[type, list[str]] = {
    ast.Add: ["-", "*"],
    ast.Sub: ["+", "*", "/"],
    ast.Mult: ["**", "+", "/"],
    ast.Div: ["//", "*", "%", "**"],
    ast.FloorDiv: ["/", "%"],
    ast.Mod: ["//", "/"],
    ast.Pow: ["*"],
    ast.BitXor: ["**"],
    ast.BitAnd: ["and"],
    ast.BitOr: ["or"],
}
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_MAX_OPERANDS = 6  # between which parentheses are tried


def _change_comparison(code: ScopedCode, node: ast.Compare) -> Iterator[Edit]:
    operands = [node.left, *node.comparators]
    for operator, left, right in zip(node.ops, operands, operands[1:]):
        for rank, meant in enumerate(_COMPARISONS[type(operator)]):
            text = code.spliced(node, (code.between(left, right), f" {meant} "))
            is_likely = rank < (2 if isinstance(operator, _ORDERINGS) else 1)
            yield code.edit(Nature.COMPARISON, LIKELY if is_likely else UNUSUAL, node, _tidy(text))
    if len(operands) == 2 and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
        yield from _test_the_length(code, node)


def _tidy(text: str) -> str:
    return text if "'" in text or '"' in text else text.replace("  ", " ")


def _test_the_length(code: ScopedCode, node: ast.Compare) -> Iterator[Edit]:
    """Test `len(t)`, since `t == []` is false of an empty tuple, and `t == None` of any list."""
    right = node.comparators[0]
    if code.text(right) in ("[]", "()", "''", '""', "None", "0", "False"):
        sign = "==" if isinstance(node.ops[0], ast.Eq) else "!="
        yield code.edit(Nature.CONDITION, PLAUSIBLE, node, f"len({code.text(node.left)}) {sign} 0")


def _change_condition(code: ScopedCode, node: ast.BoolOp) -> Iterator[Edit]:
    """Swap `and` and `or`, reverse the parts, drop one, or complete `c == "a" or "b"`."""
    link, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    parts = [code.operand(value) for value in node.values]
    yield code.edit(Nature.CONDITION, LIKELY, node, other.join(parts))
    yield code.edit(Nature.CONDITION, PLAUSIBLE, node, link.join(parts[::-1]))
    for rank in range(len(parts)):
        yield code.edit(
            Nature.CONDITION, UNUSUAL, node, link.join(parts[:rank] + parts[rank + 1 :])
        )
    first, last = node.values[0], node.values[-1]
    if isinstance(first, ast.Compare) and not isinstance(last, ast.Compare):  # `c == "a" or "b"`
        again = code.spliced(first, (code.span(first.comparators[-1]), code.text(last)))
        yield code.edit(Nature.CONDITION, LIKELY, last, again)


def _negate_test(code: ScopedCode, node: ast.If | ast.While | ast.IfExp) -> Iterator[Edit]:
    if not isinstance(node.test, (ast.Compare, ast.UnaryOp, ast.Constant)):
        text = f"not {code.operand(node.test)}"
        yield code.edit(Nature.CONDITION, PLAUSIBLE, node.test, text)


def _drop_sign(code: ScopedCode, node: ast.UnaryOp) -> Iterator[Edit]:
    """Turn `-x` or `not x` into `x`."""
    nature = Nature.CONDITION if isinstance(node.op, ast.Not) else Nature.OPERATOR
    yield code.edit(nature, PLAUSIBLE, node, code.text(node.operand))


def _change_operator(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Change an operator, swap its operands, put one in a list, or keep only one.

    It is changed in the text, as a pupil would do, so what it applies to may change with it.
    """
    whole = _formula_of(code, node)
    sign = code.between(node.left, node.right)
    line = 1 + code.source.count("\n", 0, sign.start)
    for rank, meant in enumerate(OPERATORS.get(type(node.op), [])):
        text = code.spliced(whole, (sign, meant))
        yield Edit(code, Nature.OPERATOR, line, UNUSUAL if rank else LIKELY, [Change(whole, text)])
    left, right = code.text(node.left), code.text(node.right)
    if not isinstance(node.op, ast.Mult):
        swapped = (code.span(node.left), code.operand(node.right))
        text = code.spliced(node, swapped, (code.span(node.right), code.operand(node.left)))
        yield code.edit(Nature.ORDER, UNUSUAL, node, text)
    for side in (node.left, node.right) if isinstance(node.op, ast.Add) else ():
        if isinstance(side, (ast.Name, ast.Subscript, ast.Attribute)):
            yield code.edit(Nature.MISSING_STEP, UNUSUAL, side, f"[{code.text(side)}]")
    yield code.edit(Nature.EXTRA_STEP, PLAUSIBLE if number_of(node.right) else RARE, node, left)
    yield code.edit(Nature.EXTRA_STEP, UNUSUAL if number_of(node.left) else RARE, node, right)


def _formula_of(code: ScopedCode, node: ast.BinOp) -> ast.BinOp:
    """Return the widest operation around this one that no parenthesis sets apart."""
    parent = code.parent(node)
    if isinstance(parent, ast.BinOp) and not _is_enclosed(code, node, parent):
        return _formula_of(code, parent)
    return node


def _is_enclosed(code: ScopedCode, node: ast.AST, parent: ast.BinOp) -> bool:
    inner, outer = code.span(node), code.span(parent)
    return inner.start != outer.start if node is parent.left else inner.end != outer.end


def _operands(code: ScopedCode, node: ast.BinOp) -> list[Span]:
    """Return the spans of a formula's operands, each with its own parentheses."""
    whole, sign = code.span(node), code.between(node.left, node.right)
    sides = {node.left: Span(whole.start, sign.start), node.right: Span(sign.end, whole.end)}
    spans = []
    for side, span in sides.items():
        if isinstance(side, ast.BinOp) and not _is_enclosed(code, side, node):
            spans += _operands(code, side)
        else:
            spans.append(span)
    return [_stripped(code, span) for span in spans]


def _stripped(code: ScopedCode, span: Span) -> Span:
    text = code.text_in(span)
    return Span(span.end - len(text.lstrip()), span.start + len(text.rstrip()))


def _change_parentheses(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Add, move or remove parentheses in a formula, or swap two neighbouring operands."""
    if _formula_of(code, node) is not node:
        return
    operands = _operands(code, node)[:_MAX_OPERANDS]
    groups = [Span(first.start, last.end) for first, last in itertools.combinations(operands, 2)]
    groupings = [[group] for group in groups if group != code.span(node)]
    groupings += [[one, other] for one in groups for other in groups if one.end < other.start]
    for grouping in groupings:
        splices = [(span, f"({code.text_in(span)})") for span in grouping]
        yield code.edit(Nature.PARENTHESES, LIKELY, node, code.spliced(node, *splices))
    for operand in operands:
        yield from _move_parenthesis(code, node, operand)
    if len(operands) > 2:
        for one, other in zip(operands, operands[1:]):
            swapped = code.spliced(node, (one, code.text_in(other)), (other, code.text_in(one)))
            yield code.edit(Nature.ORDER, UNUSUAL, node, swapped)


def _move_parenthesis(code: ScopedCode, node: ast.BinOp, operand: Span) -> Iterator[Edit]:
    """Turn `(a + b) * c` into `a + b * c`, and `abs(a) - b` into `abs(a - b)`."""
    text = code.text_in(operand)
    if text.startswith("(") and text.endswith(")"):
        yield code.edit(
            Nature.PARENTHESES, PLAUSIBLE, node, code.spliced(node, (operand, text[1:-1]))
        )
    if text.endswith(")") and operand.end != code.span(node).end:
        yield code.edit(
            Nature.PARENTHESES, PLAUSIBLE, node, code.spliced(node, (operand, text[:-1])) + ")"
        )


def _apply_once(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Turn `abs(a) - abs(b)` into `abs(a - b)`, and `a ** 2 - b ** 2` into `(a - b) ** 2`."""
    left = node.left
    if isinstance(left, ast.BinOp) and _is_a_sum(left) and not _is_enclosed(code, left, node):
        left = left.right
    inner = [_argument_of(side) for side in (left, node.right)]
    if _is_a_sum(node) and inner[0] and inner[1] and type(left) is type(node.right):
        sign = "-" if isinstance(node.op, ast.Sub) else "+"
        both = f"{code.text(inner[0])} {sign} {code.operand(inner[1])}"
        once = code.spliced(left, (code.span(inner[0]), both if called(left) else f"({both})"))
        whole = Span(code.span(left).start, code.span(node).end)
        yield code.edit(Nature.PARENTHESES, PLAUSIBLE, node, code.spliced(node, (whole, once)))


def _is_a_sum(node: Any) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub))


def _argument_of(node: ast.AST) -> ast.AST | None:
    if isinstance(node, ast.Call) and len(node.args) == 1:
        return node.args[0]
    return node.left if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) else None


def _close_sooner(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Turn `len(t - 1)` into `len(t) - 1`."""
    if called(call) and len(call.args) == 1 and isinstance(call.args[0], ast.BinOp):
        inner = call.args[0]
        sooner = code.spliced(call, (code.span(inner), code.text(inner.left)))
        sign = code.between(inner.left, inner.right)
        text = f"{sooner} {code.source[sign.start : code.span(inner).end]}"
        yield code.edit(Nature.PARENTHESES, PLAUSIBLE, call, text)


KINDS: Any = {
    ast.Compare: [_change_comparison],
    ast.BoolOp: [_change_condition],
    ast.If: [_negate_test],
    ast.While: [_negate_test],
    ast.IfExp: [_negate_test],
    ast.UnaryOp: [_drop_sign],
    ast.BinOp: [_change_parentheses, _change_operator, _apply_once],
    ast.Call: [_close_sooner],
}
