"""A sweep's figures against each setting that it varies."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

import pandas as pd

from motecipher import metrics
from motecipher.report import plots
from motecipher.report.cells import heading
from motecipher.report.document import (
    Block,
    Figure,
    Table,
    Text,
    bars_note,
    dagger_note,
    filled,
    printable,
)

#: For one setting. The table has the combinations that are left out.
MAX_FIGURES = 3
PANELS = ["delivery", "latency_s", "air_bytes_per_epoch", "active_mj_per_epoch"]
PANELS += ["total_power_mw", "shortest_battery_days"]
#: Their values say what they are.
_NAMES = {"scheme", "cipher", "impl", "layout", "scenario", "mote", "engine", "source"}
#: These get lines of their own before other settings do.
_COMPARED = ["scheme", "cipher", "impl"]


def telling(
    means: pd.DataFrame, settings: Sequence[str], among: Collection[str] | None = None
) -> list[str]:
    """The settings that tell rows apart which those before them do not."""
    kept: list[str] = []
    groups = 1
    for name in settings:
        if (finer := len(means[[*kept, name]].drop_duplicates())) > groups and name not in kept:
            kept.append(name)
            groups = finer
    return [name for name in kept if among is None or name in among]


def labels(means: pd.DataFrame, settings: Sequence[str]) -> "pd.Series[str]":
    """Each row's values of these settings, in words."""

    def word(name: str, value: object) -> str:
        text = printable(f"{value:.12g}" if isinstance(value, float) else value)
        if name == "period_s":
            return f"every {text} s"
        if name == "tsch_slot_ms":
            return f"slots of {text} ms"
        return text if name in _NAMES else f"{name.replace('_', ' ')} {text}"

    words = [
        ", ".join(word(name, row[name]) for name in settings if pd.notna(row[name]))
        for row in means.to_dict("records")
    ]
    return pd.Series(words, index=means.index, dtype=str)


def blocks(means: pd.DataFrame, settings: Sequence[str], figures: Sequence[str]) -> Iterator[Block]:
    """`settings` are all that tell rows apart, each after those that it may follow from."""
    if "layout_seed" in means and means["layout_seed"].nunique() > 1:
        yield Text("For random layouts, the means and intervals here are over the layouts.")
        means, settings = _over_layouts(means, settings, [*dict.fromkeys([*figures, *PANELS])])
    varied = telling(means, settings)
    if len(filled(means, figures).columns):
        columns = [*varied, "period_s", "runs", *(f + end for f in figures for end in ("", "_ci"))]
        if means["insecure"].any():
            columns[len(varied) : len(varied)] = "status", "insecure"
        caption = "Delivery, latency, traffic, energy and lifetime of each combination."
        yield Table("sweep-outcome", caption, filled(means, dict.fromkeys(columns)))
    if varied and "period_s" not in varied and means["period_s"].nunique() > 1:
        yield Text(
            "Periods differ: compare energy above sleep, since power and lifetime follow them."
        )
    for name in varied:
        yield from _against(means, name, [other for other in varied if other != name])


def _over_layouts(
    means: pd.DataFrame, settings: Sequence[str], figures: Sequence[str]
) -> tuple[pd.DataFrame, list[str]]:
    """Layouts that differ only in their seed become one row, with the longest of their periods."""
    drawn = means["layout_seed"].notna()
    means = means.assign(scenario=means["scenario"].mask(drawn, "random"))
    others = [name for name in settings if name != "layout_seed"]
    # A period that follows from the layout must not keep layouts apart.
    if "period_s" not in telling(means, settings):
        others.remove("period_s")
    alike = [*others, "status", "insecure"]
    pooled = metrics.over_seeds(means[drawn], alike, figures)
    groups = means[drawn].groupby(alike, dropna=False, sort=False)
    pooled["runs"] = groups["runs"].sum().to_numpy()
    pooled["period_s"] = groups["period_s"].max().to_numpy()
    return pd.concat([means[~drawn], pooled], ignore_index=True), others


def _against(means: pd.DataFrame, name: str, others: Sequence[str]) -> Iterator[Figure]:
    """As many of the other settings as there are colours for get lines; the rest are held."""
    lines: list[str] = []
    for other in sorted(others, key=lambda other: other not in _COMPARED):
        if len(means[[*lines, other]].drop_duplicates()) <= len(plots.COLOURS):
            lines.append(other)
    numeric = means[name].dtype.kind in "iuf" and means[name].notna().all()
    panels = {column: heading(column) for column in filled(means, PANELS).columns}
    points = means.assign(
        x=means[name] if numeric else labels(means, [name]).replace("", "none"),
        series=labels(means, lines),
        held=labels(means, [other for other in others if other not in lines]),
        delivery=100 * means["delivery"],
        delivery_ci=100 * means["delivery_ci"],
    )
    marked = "series" if numeric or name not in ("cipher", "impl", "security") else "x"
    points[marked] += points["insecure"].map({True: " †"}).fillna("").astype(str)
    parts = [own for _, own in points.groupby("held", sort=False) if own["x"].nunique() > 1]
    shown = min(len(parts), MAX_FIGURES if numeric else 1)
    for step in range(shown):
        own = parts[step * (len(parts) - 1) // max(shown - 1, 1)]
        held, title = own["held"].iloc[0], heading(name)
        caption = f"By {title.lower()}{f', at {held}' * bool(held)}.{bars_note(own, panels)}"
        caption += dagger_note(own)
        if shown < len(parts):
            caption += f" Drawn: {shown} of {len(parts)} combinations; the tables have them all."
        yield Figure(
            f"sweep-by-{name} {held}".strip(),
            caption,
            partial(plots.trends, points=own, panels=panels, title=title),
        )
