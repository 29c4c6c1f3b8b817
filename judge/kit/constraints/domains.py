"""The values that a key may have, as far as bounds and lists of choices say."""

import math
from typing import Any, NamedTuple

_MOST_KINDS = 5
_FEW = 12
_UNBOUNDED = 100  # how far values go where no constraint limits them
_UNCONSTRAINED: dict[str, tuple[Any, ...]] = {"char": tuple("abc"), "bool": (False, True)}


class Domain(NamedTuple):
    least: float = -math.inf
    most: float = math.inf
    choices: tuple[Any, ...] = ()

    def clamped(self, number: float) -> int:
        return int(max(self.least, min(number, self.most)))

    def finite(self, kind: str) -> "Domain":
        """The domain with both bounds, or with choices if values of this type are no numbers."""
        if kind in _UNCONSTRAINED:
            return self._replace(choices=self.choices or _UNCONSTRAINED[kind])
        least = self.least if math.isfinite(self.least) else min(0, self.most)
        return self._replace(least=least, most=self.most if math.isfinite(self.most) else max(least, 0) + _UNBOUNDED)

    @property
    def is_small(self) -> bool:
        return bool(self.choices) or self.most - self.least < _FEW

    @property
    def plainest(self) -> tuple[Any, Any]:
        """Its first two values, or its only one twice."""
        if not self.choices:
            return self.clamped(0), self.clamped(self.clamped(0) + 1)
        ordered = sorted(self.choices, key=lambda each: (each < 0, abs(each)) if type(each) is int else (0, 0))
        return ordered[0], ordered[:2][-1]

    @property
    def few_others(self) -> list[Any]:
        """Its values but the plainest two, if they are so few that each must have a meaning of its own."""
        values = self.choices or (range(int(self.least), int(self.most) + 1) if self.is_small else ())
        return [each for each in values if each not in self.plainest] if len(values) <= _MOST_KINDS else []


def hull(domains: list[Domain]) -> Domain:
    """A domain that holds all of these. What it holds besides is mended later."""
    if all(each.choices for each in domains):
        return domains[0]._replace(choices=tuple(dict.fromkeys(value for each in domains for value in each.choices)))
    spans = [each.choices or (each.least, each.most) for each in domains]
    return Domain(min(map(min, spans)), max(map(max, spans)))
