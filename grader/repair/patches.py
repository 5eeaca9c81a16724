"""Make edits in a copy, and remember which of the pupil's lines each new line comes from."""

from __future__ import annotations

import ast
import difflib
from typing import Iterable, Iterator, Mapping, Sequence

from grader.common.record import NamedTuple
from grader.common.text import shorten
from grader.model.mistakes import Nature
from grader.model.result import Place, Slip
from grader.repair.code import Change, Edit, EditableCode, Span, Where
from grader.submission.blocks import Block
from grader.submission.folder import Submission
from grader.submission.splitting import parse

_MAX_DIFF_LINES = 40


class _Rewriting(NamedTuple):
    original: Block
    lines: list[str]
    origins: list[int]  # for each of these lines, the original's


class _Splice(NamedTuple):
    span: Span
    text: str
    line: int  # the one that its text stands for


class PatchedCopy(NamedTuple):
    """A copy with some slips mended."""

    submission: Submission
    slips: Sequence[Slip] = ()
    weight: int = 0  # how much of a solution its edits supply
    rewritings: Mapping[str, _Rewriting] = {}  # by the block's key
    borrowed: float = 0  # the share of the solution that they take

    def place(self, block: Block, line: int) -> Place:
        """Find a line of this copy in the pupil's own file."""
        rewriting = self._rewriting(block)
        return rewriting.original.place(rewriting.origins[line - 1])

    def _rewriting(self, block: Block) -> _Rewriting:
        untouched = _Rewriting(block, block.lines, list(range(1, len(block.lines) + 1)))
        return self.rewritings.get(block.key, untouched)

    def with_lines(self, block: Block, lines: list[str], faulty: Iterable[int]) -> PatchedCopy:
        """Replace a block by as many lines, which mend the syntax of the `faulty` ones."""
        slips = [Slip(Nature.SYNTAX, self.place(block, line)) for line in faulty]
        patched = self._rewritten(block, lines, self._rewriting(block).origins)
        return patched._replace(slips=[*self.slips, *slips])

    def with_edits(self, edits: Sequence[Edit]) -> PatchedCopy:
        """Make some edits, which were found in this very code and do not overlap."""
        patched = self
        blocks = {edit.code.piece.block.key: edit.code.piece.block for edit in edits}
        for block in blocks.values():
            own = [edit for edit in edits if edit.code.piece.block.key == block.key]
            splices = [_splice(edit, change) for edit in own for change in edit.changes]
            patched = patched._rewritten(block, *_spliced(self._rewriting(block), splices))
        slips = [Slip(edit.nature, self.place(edit.code.piece.block, edit.line)) for edit in edits]
        weight = self.weight + sum(edit.weight for edit in edits)
        borrowed = self.borrowed + sum(edit.borrowed for edit in edits)
        return patched._replace(slips=[*self.slips, *slips], weight=weight, borrowed=borrowed)

    def _rewritten(self, block: Block, lines: list[str], origins: list[int]) -> PatchedCopy:
        rewriting = _Rewriting(self._rewriting(block).original, lines, origins)
        return self._replace(
            submission=self.submission.rewritten(block, lines),
            rewritings={**self.rewritings, block.key: rewriting},
        )

    @property
    def length(self) -> int:
        """Count the lines of code that had to be read again to make this copy."""
        lines = [line.strip() for each in self.rewritings.values() for line in each.lines]
        return sum(bool(line) and not line.startswith("#") for line in lines)

    @property
    def slips_in_order(self) -> list[Slip]:
        def position(slip: Slip) -> tuple[str, int, int]:
            return slip.place.file, slip.place.cell or 0, slip.place.line

        return sorted(self.slips, key=position)

    @property
    def diff(self) -> list[str]:
        lines = [line for rewriting in self.rewritings.values() for line in _diff(rewriting)]
        return [shorten(line, 200) for line in lines[:_MAX_DIFF_LINES]]


def _diff(rewriting: _Rewriting) -> Iterator[str]:
    """Yield the lines of a diff. Each part starts with the place of its first change."""
    old, new = rewriting.original.lines, rewriting.lines
    for part in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(1):
        first = next(start for action, start, *_ in part if action != "equal")
        yield f"@ {rewriting.original.place(first + 1)}"
        for action, start, end, new_start, new_end in part:
            if action == "equal":
                yield from (f" {line}" for line in old[start:end])
            else:
                yield from (f"-{line}" for line in old[start:end])
                yield from (f"+{line}" for line in new[new_start:new_end])


def _spliced(rewriting: _Rewriting, splices: list[_Splice]) -> tuple[list[str], list[int]]:
    text, origins = "\n".join(rewriting.lines) + "\n", list(rewriting.origins)
    for (start, end), new, line in sorted(splices, reverse=True):
        first = text.count("\n", 0, start)
        last = first + text.count("\n", start, end)
        taken = rewriting.origins[line - 1 :]
        count = new.count("\n")
        origins[first:last] = (taken + taken[-1:] * count)[:count]
        text = text[:start] + new + text[end:]
    return text.split("\n")[:-1], origins


def _splice(edit: Edit, change: Change) -> _Splice:
    code, node = edit.code, change.node
    span = code.span(node)
    if not isinstance(node, ast.stmt):
        return _Splice(span, _fitting(code, change), edit.line)
    margin = code.margin(node)
    text = change.text.replace("\n", f"\n{margin}")
    source = code.source + "\n"
    lines = Span(source.rfind("\n", 0, span.start) + 1, source.index("\n", span.end) + 1)
    if change.where is Where.BEFORE:
        return _Splice(Span(lines.start, lines.start), f"{margin}{text}\n", edit.line)
    if change.where is Where.AFTER:
        return _Splice(Span(lines.end, lines.end), f"{margin}{text}\n", edit.line)
    if text or not code.is_alone(node):
        return _Splice(span, text or "pass", node.lineno)
    if not any(node is block[0] for block in edit.emptied):
        return _Splice(lines, "", node.lineno)
    above = source.rfind("\n", 0, lines.start - 1) + 1
    if source[above : lines.start].strip() == "else:":
        return _Splice(lines._replace(start=above), "", node.lineno)
    return _Splice(span, "pass", node.lineno)


def _fitting(code: EditableCode, change: Change) -> str:
    """Return an expression's new text, in parentheses only if its place needs them."""
    statement, span = code.statement(change.node), code.span(change.node)
    enclosed = f"({change.text})"

    def meaning(text: str) -> str | None:
        lines = code.spliced(statement, (span, text))
        if lines.startswith("elif "):  # which cannot be parsed alone
            lines = lines[len("el") :]
        try:
            return ast.dump(parse(lines, "edit#0"))
        except (SyntaxError, ValueError):
            return None

    return change.text if meaning(enclosed) in (None, meaning(change.text)) else enclosed
