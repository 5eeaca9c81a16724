"""Windows: the worker has nothing to do, as the parent has put it in a Job Object."""

from __future__ import annotations


def contain(settings: dict[str, object]) -> list[str]:
    return []


def close_silent_doors() -> None:
    """Every way to start a process raises an audit event here."""
