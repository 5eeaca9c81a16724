"""The functions that we supply in place of a pupil's missing or wrong helpers."""

from __future__ import annotations

import builtins

from grader.model.values import encode, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    AnyCallable = Callable[..., object]


class _Unanswered(BaseException):
    """A replay has come to a call whose answer is not known yet, and ends there."""


class Codeless:
    """A function with no `__code__`: code that inspects it fails in a replay, and is not quoted."""

    def __init__(self, function: AnyCallable) -> None:
        self._function = function
        self.__name__ = function.__name__

    def __call__(self, *given: object, **named: object) -> object:
        return self._function(*given, **named)


def standing_in(function: AnyCallable, name: str, spellings: list[list[str]]) -> AnyCallable:
    """Wrap a helper so that it takes any parameter names, and its errors tell nothing of it."""

    def stand_in(*given: object, **named: object) -> object:
        try:
            return function(*_in_order(given, named, spellings)) if named else function(*given)
        except MemoryError:
            raise
        except Exception as error:
            kind = type(error).__name__
        raise _blank_error(kind, name)

    stand_in.__name__ = stand_in.__qualname__ = name
    return stand_in


def looking_up(name: str, answers: dict[str, Any], questions: list[object]) -> AnyCallable:
    """Return a function that knows only `answers`, and adds the calls it lacks to `questions`."""

    def look_up(*arguments: object) -> object:
        key = encode(list(arguments))
        if key not in answers:
            questions.append({"helper": name, "key": key})
            raise _Unanswered
        if answers[key]["error"]:
            raise _blank_error(answers[key]["error"])
        value, after = unpack(answers[key]["value"])
        for argument, contents in zip(arguments, after):
            _refill(argument, contents)
        return value

    return look_up


def _in_order(
    given: tuple[object, ...], named: dict[str, object], spellings: list[list[str]]
) -> list[object]:
    """Return the arguments by position. An unknown keyword takes the next free place."""
    parameters = max(spellings, key=lambda spelling: len(named.keys() & set(spelling)))
    remaining = parameters[len(given) :]
    unknown = [value for keyword, value in named.items() if keyword not in remaining]
    arguments = list(given)
    for parameter in remaining:
        if parameter in named:
            arguments.append(named[parameter])
        elif unknown:
            arguments.append(unknown.pop(0))
    return arguments + unknown


def _blank_error(kind: str, helper: str = "") -> Exception:
    try:
        error: Exception = getattr(builtins, kind)()
    except (AttributeError, TypeError):
        error = Exception()
    vars(error)["raised_by_helper"] = helper
    return error


def _refill(argument: object, contents: Any) -> None:
    """Change an argument in place, as the reference did."""
    if isinstance(argument, list):
        argument[:] = contents
    elif isinstance(argument, (dict, set)):
        argument.clear()
        argument.update(contents)
