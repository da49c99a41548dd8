"""The built-in solvers, as they declare themselves."""

from dataclasses import dataclass

from . import _native


@dataclass(slots=True)
class Parameter:
    """One key of a solver's SPEC. Its ``range`` is such as ``0..1`` or ``on|off``."""

    name: str
    default: str
    range: str
    help: str


@dataclass(slots=True)
class SolverInfo:
    """A built-in solver. A SPEC is ``name`` or ``name:key=value,key=value``."""

    name: str
    summary: str
    parameters: list[Parameter]


def solvers() -> list[SolverInfo]:
    """Every built-in solver, with its parameters."""
    return [
        SolverInfo(entry["name"], entry["summary"], [Parameter(**k) for k in entry["parameters"]])
        for entry in _native.solvers()
    ]
