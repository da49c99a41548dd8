"""The exception for a value that Ninefold cannot use."""

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["argument", "unreadable", "bad-rule", "unsupported", "clash", "limit"]


class Error(ValueError):
    """A bad puzzle, rule or argument. The message names the place and the cause.

    Attributes:
        kind: ``argument``; ``unreadable``, if it is no puzzle; ``bad-rule``, if a rule is misspelt
            or does not fit the grid; ``unsupported``, if this call cannot take a sound puzzle;
            ``clash``, if givens clash; or ``limit``, if the puzzle is past a stated limit.
        rule: The name of the rule that is bad or unsupported, if there is one.
    """

    __module__ = "ninefold"

    def __init__(self, message: str, kind: Kind = "argument", rule: str | None = None) -> None:
        super().__init__(message)
        self.kind, self.rule = kind, rule
