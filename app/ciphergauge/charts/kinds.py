"""A comparison by file kind: a band for each input, with those of one kind together."""

from ciphergauge import units
from ciphergauge.charts import findings
from ciphergauge.charts.chart import Spot
from ciphergauge.charts.marked import frame, marker_of, scale_values
from ciphergauge.charts.scene import AXIS_LINES, Scene
from ciphergauge.text import clipped

_LABEL_SHARE = 0.22  # of the width
_LEAST_STEP = 3  # pixels between stems, below which they would blur


def _inputs(scene: Scene) -> list[int]:
    """By kind, and each kind's first input before any second, so that a short chart still shows every kind."""
    kinds = [each.kind for each in scene.comparison.inputs]
    return sorted(range(len(kinds)), key=lambda input: kinds[:input].count(kinds[input]))


def _label(scene: Scene, input: int, tall: bool) -> str:
    inputs, letters = scene.comparison.inputs, scene.letters(_LABEL_SHARE * scene.look.width)
    name, (_, kind, size) = scene.comparison.input_names[input], inputs[input]
    if len({each.kind for each in inputs}) > 1 or scene.look.presenting or name.startswith(units.size(size)):
        name = kind
    if tall:
        return f"{clipped(name, letters)}\n{units.size(size)}"
    return f"{clipped(name, letters - 8)}, {units.size(size)}"


def draw_kinds(scene: Scene) -> None:
    """Inputs of one kind are not averaged, since their sizes differ."""
    comparison, chart, look, spreads = scene.comparison, scene.chart, scene.look, scene.spreads(None)
    scene.tabulate(spreads)
    title, caption = findings.across_inputs(comparison, scene.figure, "inputs"), scene.basis(spreads)
    inputs = _inputs(scene)
    lines = scene.room(title, caption) / look.line - AXIS_LINES - 2  # the frame may add two to the caption
    if len(inputs) > lines:
        inputs = inputs[: max(int(lines), 1)]
        caption += f" {len(inputs)} of {len(comparison.inputs)} inputs."
    kinds = [each.kind for each in comparison.inputs]
    inputs.sort(key=lambda input: (kinds.index(kinds[input]), input))
    labels = [_label(scene, input, lines >= 2.05 * len(inputs)) for input in inputs]
    note = (
        "A cipher does the same work on any content: times follow the size." if scene.figure in findings.JUDGED else ""
    )
    plot = frame(scene, spreads, title, caption, 1.08 * max(map(chart.text_width, labels)), note)

    first = next(iter(plot.panels.values()))
    drawn = {each: spread for each, spread in plot.spreads.items() if each.input in inputs}
    logarithmic = scale_values(scene, first.xaxis, drawn)
    chart.ticks_across(first, scene.figure.spell, plot.width)
    first.set_yticks(range(len(inputs)), labels, **chart.style())
    first.set_ylim(len(inputs) - 0.5, -0.5)
    start, band = first.get_xlim()[0], plot.height / len(inputs)
    step = min(0.8 / len(plot.candidates), look.line / band)
    size = min(max(0.75 * step * band, 3.5), 0.65 * look.points)
    for operation, axes in plot.panels.items():
        chart.dress(axes, [axes.xaxis])
        axes.set_xlabel(scene.axis_name(operation, logarithmic, plot.width), **chart.style(muted=True))
        for row in range(0, len(inputs), 2):
            axes.axhspan(row - 0.5, row + 0.5, color=look.ink.grid, alpha=0.35, linewidth=0, zorder=0)
        for place, candidate in enumerate(plot.candidates):
            own = {s: spread for s, spread in drawn.items() if (s.candidate, s.operation) == (candidate, operation)}
            ys = [inputs.index(each.input) + (place - (len(plot.candidates) - 1) / 2) * step for each in own]
            medians, lows, highs = ([spread[part] for spread in own.values()] for part in range(3))
            if step * band >= _LEAST_STEP:
                thickness = min(0.45 * step * band, look.points * 0.5)
                axes.hlines(ys, start, medians, scene.colour(candidate), alpha=0.4, linewidth=thickness)
            axes.hlines(ys, lows, highs, look.ink.text, linewidth=1)
            axes.plot(medians, ys, linestyle="", **marker_of(scene, candidate))[0].set_markersize(size)
            for (series, spread), y in zip(own.items(), ys, strict=True):
                chart.spots.append(Spot(axes, (start, y), (spread.median, y), scene.tip(series, spread)))
