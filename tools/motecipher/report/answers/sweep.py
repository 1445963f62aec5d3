"""Did a sweep's runs deliver, and which of its alternatives costs least?"""

from collections.abc import Iterator, Sequence

import pandas as pd

from motecipher.report import sweeps, trends
from motecipher.report.answers import contrast
from motecipher.report.document import Block, Fact, Facts, Text, Verdict
from motecipher.report.sources import Source
from motecipher.report.words import counted, number, percent

_SUBJECTS = ("scheme", "cipher", "impl", "security", "mic")
#: The column, its label, its unit and a note.
_RANGES = (
    ("total_power_mw", "Total power", " mW", "of the mean mote"),
    ("shortest_battery_days", "First battery to end", " days", "of the mote that dies first"),
    ("battery_days", "Mean mote's battery", " days", "at the mean mote's power"),
    ("delivery", "Delivery", "", ""),
    ("latency_s", "Mean latency", " s", ""),
    ("air_bytes_per_epoch", "On air", " B", "an epoch"),
)
_UNEQUAL_SLOTS = (
    "TSCH's slots differ in length between these runs. Longer slots mean less listening, so a "
    "slower cipher may draw less, and only runs with one length are set against each other. Give "
    "all the same MOTECIPHER_CONF_TSCH_SLOT_US."
)


def answer(sources: Sequence[Source]) -> Iterator[Block]:
    tables = [sweeps.run_table(own) for own in sources if len(own.tables.get("sweep", ()))]
    if not tables:
        return
    runs = pd.concat(tables, ignore_index=True)
    good, options = runs[runs["problem"].isna()], sweeps.settings(sources)
    failed, (exact, epochs) = len(runs) - len(good), good[["exact_epochs", "epochs"]].sum()
    text = f"{len(good):,} of {counted(len(runs), 'run')} finished"
    text += f", and {failed:,} FAILED." if failed else "."
    text += f" {exact:,.0f} of their {counted(epochs, 'measured epoch')} were exact." * bool(epochs)
    yield Verdict(text, bool(not failed and exact == epochs and not (good["delivery"] < 1).any()))
    if good.empty:
        return
    varied = trends.telling(good, sweeps.causes(options))
    subjects = [name for name in varied if name in _SUBJECTS] or varied[:1]
    # Power is comparable only at one period.
    held = [name for name in varied if name not in subjects]
    held += ["period_s"] * ("period_s" not in varied and good["period_s"].nunique() > 1)
    if (good.groupby("scenario")["tsch_slot_ms"].nunique() > 1).any():
        held.append("tsch_slot_ms")
        yield Text(_UNEQUAL_SLOTS, True)
    labels = trends.labels(good, subjects) + good["insecure"].map({True: " (INSECURE)", False: ""})
    compared = good.assign(label=labels, setting=trends.labels(good, held))
    yield from map(Text, contrast.sentences(compared))
    combinations = good.groupby(list(dict.fromkeys(sweeps.causes(options))), dropna=False)
    means = combinations[[column for column, *_ in _RANGES]].mean()
    if facts := [*_ranges(means)]:
        bound = " Power is a lower bound, and battery life an upper one."
        yield Text(
            f"From least to most over {len(means):,} combinations. " * (len(means) > 1)
            + "Each figure is "
            + ("a mean over seeds." if combinations.size().max() > 1 else "from one seed.")
            + bound * bool(good["total_is_lower_bound"].any())
        )
        yield Facts(facts)


def _ranges(means: pd.DataFrame) -> Iterator[Fact]:
    for column, label, unit, note in _RANGES:
        if len(values := means[column].dropna()):
            ends = [number(end, 3) if unit else percent(end) for end in (min(values), max(values))]
            yield Fact(label, " to ".join(dict.fromkeys(ends)) + unit, note)
