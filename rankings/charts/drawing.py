"""The parts that every chart is made of. Text passed to any of them is escaped."""

import html
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from django.utils.safestring import SafeString

SERIES_COLOURS = 6


def tag(name: str, *content: str, css: str | None = None, **attributes: object) -> SafeString:
    """An element. Underscores in attribute names become hyphens."""
    given = {"class": css} | attributes
    flat = "".join(
        f' {key.replace("_", "-")}="{escaped(given[key])}"' for key in sorted(given) if given[key] is not None
    )
    return SafeString(f"<{name}{flat}>{''.join(map(escaped, content))}</{name}>")


def escaped(value: object) -> str:
    """Django's `conditional_escape` takes five times as long, and a chart has hundreds of values."""
    return value if isinstance(value, SafeString) else html.escape(str(value))


@dataclass(frozen=True)
class Axis:
    """Maps `start` to 0% and `end` to 100%. On a vertical axis, 0% is the top."""

    start: float
    end: float
    ticks: Sequence[tuple[float, str]] = ()

    @classmethod
    def around(cls, values: Iterable[float], *, least_step: float = 0.01, steps: int = 5) -> Self:
        """An axis from a round number below the values to one above them."""
        finite = [value for value in values if math.isfinite(value)] or [0]
        low, high = min(finite), max(finite)
        rough = max((high - low) / steps, least_step)
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        ticks = [(n * step, f"{n * step:g}".replace("-", "−")) for n in range(first, last + 1)]
        return cls(first * step, last * step, ticks)

    def flipped(self) -> "Axis":
        return Axis(self.end, self.start, self.ticks)

    def share(self, value: Any) -> Any:
        return 100 * (value - self.start) / (self.end - self.start)

    def at(self, value: float) -> str:
        return f"{min(max(0, self.share(value)), 100):.1f}%"


def columns(axis: Axis) -> list[SafeString]:
    return [tag("line", css="grid", x1=axis.at(x), x2=axis.at(x), y1=0, y2="100%") for x, _ in axis.ticks]


def column_labels(axis: Axis) -> list[SafeString]:
    return [tag("text", text, css="x", x=axis.at(x), y="100%", dy=18) for x, text in axis.ticks]


def ruler(axis: Axis) -> SafeString:
    """The labels of a horizontal axis alone, to stand above or below rows that share it."""
    labels = (tag("text", text, css="x", x=axis.at(x), y=12) for x, text in axis.ticks)
    return tag("svg", *labels, css="chart-ruler", aria_hidden="true")


def path(x: Axis, y: Axis, points: Iterable[tuple[float, float]], css: str) -> SafeString:
    """A line, in a box of its own that stretches with the plot: a path cannot take percentages."""
    across, down = np.array(list(points), float).reshape(-1, 2).T
    joined = " ".join(map("{:.2f},{:.1f}".format, x.share(across).tolist(), y.share(down).tolist()))
    line = tag("polyline", css=css, points=joined)
    return tag("svg", line, viewBox="0 0 100 100", preserveAspectRatio="none")


def dot(x: str, y: str, title: str, css: str, radius: float = 4) -> SafeString:
    return tag("circle", tag("title", title), css=css, cx=x, cy=y, r=f"{radius:.1f}")


def plot(x: Axis, y: Axis, marks: Iterable[SafeString], label: str) -> SafeString:
    rows = [tag("line", css="grid", x1=0, x2="100%", y1=y.at(v), y2=y.at(v)) for v, _ in y.ticks]
    row_labels = [tag("text", text, css="y", x=-8, y=y.at(v), dy=4) for v, text in y.ticks]
    parts = [*rows, *row_labels, *column_labels(x), *marks]
    return tag("div", tag("svg", *parts, role="img", aria_label=label), css="chart-plot")


def series_class(number: int) -> str:
    return f"series-{number % SERIES_COLOURS}"


def legend(entries: Iterable[tuple[str, str]]) -> SafeString:
    """From (name, class) pairs."""
    return tag("ul", *(tag("li", tag("i", css=css), name) for name, css in entries), css="chart-legend")
