"""Drafts an input of given sizes, from the values that each key may have. mending.py then sees to the other rules."""

import copy
import math
import re
from collections.abc import Callable
from random import Random
from typing import Any, Self

from judge.kit.cases import below, chosen
from judge.kit.constraints.domains import Domain
from judge.kit.constraints.formulas import Values
from judge.kit.constraints.graphs import graph
from judge.kit.constraints.patterns import Layout, pattern
from judge.kit.constraints.roles import graph_form, main_parameter
from judge.kit.constraints.rules import Rules, item_type
from judge.model.value_types import WHOLE, Input, ValueType, cells

Pick = Callable[[], Any]

_WINDOWS = (2, 3, 4, 6, 10, 10, 30, 100, 1000, math.inf, math.inf)  # how much of a wide domain one input draws from


class Draft:
    def __init__(self, rules: Rules, numbers: Values, layout: Layout, random: Random, is_even: bool = False) -> None:
        """`numbers` are the sizes. The layout is that of each graph, and of the first list or grid.

        An even draft takes all values alike, so that the inputs of a shape differ in nothing but their size.
        """
        self.rules = rules
        self.numbers = dict(numbers)
        self.random = random
        self._layout = layout
        self._is_varied = not is_even
        self._picks: dict[object, Pick] = {}
        self._words: list[str] = []
        self.arguments: Input = {}

    def fill(self) -> Self:
        types = self.rules.types
        self.arguments = {name: self.numbers[name] for name in types if name in self.numbers}
        for name, own in types.items():
            if item_type(own):
                self.arguments[name] = self._parameter(name, own)
        for name, own in types.items():
            if name not in self.arguments:
                self.arguments[name] = self.numbers[name] = self._scalar(name, own)
        self.arguments = {name: self.arguments[name] for name in types}
        return self

    def vary(self, example: Input) -> Self:
        """Takes an example of these sizes, with a few other values. It keeps most of what made the example telling."""
        self.arguments = copy.deepcopy(example)
        names = [name for name in self.arguments if name not in self.rules.sizes]
        for _ in range(1 + below(self.random, 3) if names else 0):
            name = self._one_of(names)
            self.arguments[name] = self._varied(name, self.rules.types[name], self.arguments[name])
        return self

    def _varied(self, key: str, own: ValueType, value: Any) -> Any:
        if not (item := item_type(own)):
            if type(value) is int and self.random.random() < 0.5:
                return self.domain(key, own.kind).clamped(value + self._one_of((-2, -1, 1, 2)))
            return self.value(key, own)
        if not value:
            return value
        items, place = list(value), below(self.random, len(value))
        if self.random.random() < 0.2:
            other = below(self.random, len(items))
            items[place], items[other] = items[other], items[place]
        else:
            is_field = self.rules.width(key) is not None and not item_type(item)
            items[place] = self._varied(f"{key}[{place if is_field else ''}]", item, items[place])
        return "".join(items) if isinstance(value, str) else items

    def domain(self, key: str, kind: str) -> Domain:
        return self.rules.domain(key, self.numbers).finite(kind)

    def value(self, key: str, own: ValueType) -> Any:
        """A random value for a key."""
        if not (item := item_type(own)):
            return self.pick(key, own.kind)()
        length = self._length(key)
        if own.kind == "str":
            return self._word(key, length)
        if self.rules.width(key) == length and not item.item:
            return [self.value(f"{key}[{place}]", item) for place in range(length)]
        if item_type(item):
            return [self.value(f"{key}[]", item) for _ in range(length)]
        pick = self.pick(f"{key}[]", item.kind)
        return [pick() for _ in range(length)]

    def pick(self, key: str, kind: str) -> Pick:
        """What draws the values of a key in this input. Keys with one domain share it, so that their values meet."""
        if key not in self._picks:
            domain = self.domain(key, kind)
            if (domain, kind) not in self._picks:
                self._picks[domain, kind] = self._new_pick(domain, kind, is_index=bool(self.rules.bounding(key)))
            self._picks[key] = self._picks[domain, kind]
        return self._picks[key]

    def _new_pick(self, domain: Domain, kind: str, is_index: bool) -> Pick:
        random = self.random
        if self._layout == "greatest" and not is_index and not domain.choices:
            return lambda: domain.clamped(domain.most - below(random, 3))
        if domain.choices or (domain.is_small and not is_index):
            return self._weighted(list(domain.choices or range(int(domain.least), int(domain.most) + 1)))
        if not is_index and self._is_varied and random.random() < 0.05:
            return self._weighted([domain.clamped(each) for each in (-math.inf, math.inf, domain.most - 1, 0, 1)])
        is_whole = (is_index and random.random() < 0.85) or not self._is_varied
        width = int(min(domain.most - domain.least + 1, math.inf if is_whole else self._one_of(_WINDOWS)))
        start = self._one_of([*[-(width // 2)] * 6, 0, 1, 1, -math.inf, math.inf])
        start = int(max(domain.least, min(start, domain.most - width + 1)))
        if kind == "float":
            return lambda: round(start + random.random() * (width - 1), 2)
        return lambda: start + below(random, max(width, 1))

    def _weighted(self, values: list[Any]) -> Pick:
        """Draws some values more often than others. Of many, it takes only a few, so that they repeat."""
        random = self.random
        if len(values) > 4 and self._is_varied and random.random() < 0.7:
            count = 2 + below(random, 3)
            values = values[:count] if random.random() < 0.5 else chosen(random, values, count)
        bag = [each for each in values for _ in range(self._one_of((1, 2, 3, 5, 12)) if self._is_varied else 1)]
        return lambda: bag[below(random, len(bag))] if bag else 0

    def _one_of(self, options: Any) -> Any:
        return options[below(self.random, len(options))]

    def _length(self, key: str) -> int:
        if (length := self.numbers.get(re.sub(r"\[\d+\]", "[]", f"{key}.length"))) is None:
            length = self.rules.domain(f"{key}.length", self.numbers).clamped(self._one_of((0, 1, 1, 2, 2, 3, 4, 6)))
        return int(length)

    def _word(self, key: str, length: int) -> str:
        """Half of the words repeat an earlier one, or nearly, since words matter by how they match."""
        pick, domain = self.pick(f"{key}[]", "char"), self.rules.domain(f"{key}.length", self.numbers)
        if choices := self.rules.domain(key, self.numbers).choices:
            return str(self._one_of(choices))
        word = self._one_of(self._words) if self._words and self.random.random() < 0.6 else ""
        is_free = f"{key}.length" not in self.numbers and domain.least <= len(word) <= domain.most
        if not word or not (is_free or len(word) == length):
            word = "".join(pick() for _ in range(length))
        elif self.random.random() < 0.5:
            place = below(self.random, len(word))
            word = word[:place] + pick() + word[place + 1 :]
        self._words.append(word)
        return word

    def _scalar(self, name: str, own: ValueType) -> Any:
        """A number that is no size. It is most telling near the sizes of the input, or near its items."""
        if own.kind not in WHOLE:
            return self.value(name, own)
        domain, random = self.domain(name, own.kind), self.random
        if self._layout == "greatest":
            return domain.clamped(math.inf)
        if self._layout != "random" or not self._is_varied:
            # The first node or cell at one end, and the next at the other. Any other number stays small.
            earlier = sum(
                self.domain(each, own.kind) == domain for each in self.arguments if each not in self.rules.sizes
            )
            return domain.clamped((-math.inf, math.inf)[earlier % 2] if self.rules.bounding(name) else 5)
        items = [each for value in self.arguments.values() for each in cells(value) if type(each) is int] or [0]
        some = [self._one_of(items) for _ in range(1 + below(random, 5))]
        near = self._one_of([some[0], sum(some), below(random, 4), below(random, 8), below(random, len(items) + 2)])
        is_drawn = domain.choices or random.random() < (0.8 if self.rules.bounding(name) else 0.2)
        return self.pick(name, own.kind)() if is_drawn else domain.clamped(near + domain.least * (domain.least > 1))

    def _parameter(self, name: str, own: ValueType) -> Any:
        traits, form = self.rules.calls(name), graph_form(self.rules, name)
        if form and (traits - {"distinct", "pairs"} or self._layout != "random" or self.random.random() < 0.75):
            return self._graph(name, own, form)
        if name == main_parameter(self.rules) and self._layout not in ("random", "greatest"):
            return self._laid_out(name, own)
        return self.value(name, own)

    def _graph(self, name: str, own: ValueType, form: str) -> Any:
        traits, length = self.rules.calls(name), self._length(name)
        layout = {"greatest": "winding", "inverse": "winding", "maze": "random"}.get(self._layout, self._layout)
        if form == "parents":
            above = dict(edge[::-1] for edge in graph(self.random, length, length - 1, {"tree", *traits}, layout))
            return [above.get(node, -1) for node in range(length)]
        if form == "adjacency":
            count = below(self.random, 2 * length + 1) if layout == "random" else length
            lists: list[list[int]] = [[] for _ in range(length)]
            for first, second in graph(self.random, length, count, traits, layout):
                lists[first].append(second)
                lists[second] += [first] if "symmetric" in traits else []
            return lists
        nodes = self.domain(f"{name}[][0]", "int")
        least, most = int(nodes.least), int(max(nodes.most, self.domain(f"{name}[][1]", "int").most))
        edges = graph(self.random, most - least + 1, length, traits, layout)
        rest = [self.pick(f"{name}[][{place}]", own.scalar) for place in range(2, self._length(f"{name}[]"))]
        return [[least + first, least + second, *(pick() for pick in rest)] for first, second in edges]

    def _laid_out(self, name: str, own: ValueType) -> Any:
        has_rows = f"{name}[].length" in self.numbers and (own.is_grid or self.rules.width(f"{name}[]") is None)
        if own.levels + (own.scalar == "str") != 1 + has_rows:
            return self.value(name, own)
        rows, cols = (self._length(name), self._length(f"{name}[]")) if has_rows else (1, self._length(name))
        domain = self.domain(name + "[]" * (1 + has_rows), "char" if own.scalar == "str" else own.scalar)
        grid = pattern(self._layout, rows, cols, domain, self.random)
        if rows * cols and not self._is_varied and self._layout in ("flat", "full"):
            grid[rows // 2][cols // 2] = domain.plainest[self._layout == "flat"]  # so no shortcut can hide slow code
            # A third value is often where a search starts or ends, and without one there would be none.
            for place, value in enumerate(domain.few_others[: cols // 2] if own.is_grid and rows > 2 else ()):
                grid[0][2 * place] = value
        for _ in range(self._one_of((0, 0, 1, 2)) if rows * cols and self._is_varied else 0):
            grid[below(self.random, rows)][below(self.random, cols)] = self._new_pick(domain, own.scalar, False)()
        lines = ["".join(row) for row in grid] if own.scalar == "str" else grid
        return lines if has_rows else lines[0]
