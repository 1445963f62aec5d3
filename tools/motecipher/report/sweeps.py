"""The sections on `sweep.csv`: means over seeds, with confidence intervals."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import pandas as pd

from motecipher import metrics
from motecipher.energy import energy_table
from motecipher.report import plots, trends
from motecipher.report.document import (
    Block,
    Figure,
    Section,
    Table,
    Text,
    bars_note,
    dagger_note,
    filled,
    labels,
    varying,
)
from motecipher.report.networks import LOWER_BOUND
from motecipher.report.sources import Source

#: Rows are compared only where these agree.
_SETTING = ["scenario", "mote", "period_s", "engine"]
_VARIANT = ["source", "cipher", "impl", "status", "insecure", "loss", "success_rx"]
_SIZES = ["rom_bytes", "ram_bytes", "rom_over_none_bytes", "ram_over_none_bytes"]
_SIZES += ["cipher_ram_bytes", "cache_ram_bytes"]
_POWER = ["total_power_mw", "max_total_power_mw", "energy_per_exact_mj", "crypto_total_share"]
_POWER += ["exact_share", "battery_days"]
_OUTCOME = ["delivery", "latency_s", "max_latency_s", "air_bytes_per_epoch"]
_OUTCOME += ["active_mj_per_epoch", "shortest_battery_days"]
_PACKETS = ["delivery", "latency_s", "latency_median_s", "latency_p95_s", "duplicates"]
_PACKETS += ["energy_per_delivered_mj"]
_FOUR_STATE = ["mean_power_mw", "max_power_mw"]
_TIMES = ["crypto_s", "cpu_s", "tx_s", "rx_s", "idle_s", "duty_cycle"]
_SLOT = "tsch_slot_ms"
_FIGURES = [*_POWER, *_FOUR_STATE, *_TIMES, *_SIZES, *dict.fromkeys(_OUTCOME + _PACKETS), _SLOT]


def run_table(source: Source) -> pd.DataFrame:
    """`sweep.csv` with its metrics. Battery life is the mean mote's."""
    runs = source.tables["sweep"].assign(
        source=source.name, battery_days=math.nan, crypto_total_share=math.nan
    )
    for mote, currents in source.currents.items():
        mean = energy_table(runs[runs["mote"] == mote], currents)
        runs.loc[mean.index, "battery_days"] = metrics.battery_days(mean, currents)
        runs.loc[mean.index, "crypto_total_share"] = mean["crypto_mj"] / mean["total_mj"]
    return runs.assign(
        energy_per_exact_mj=[
            *map(metrics.energy_per_exact_mj, runs["total_mj"], runs["exact_epochs"])
        ],
        energy_per_delivered_mj=runs["total_mj"] / runs["delivered"].where(runs["delivered"] > 0),
        exact_share=runs["exact_epochs"] / runs["epochs"].where(runs["epochs"] > 0),
    ).rename(columns={f"{kind}_over_none": f"{kind}_over_none_bytes" for kind in ("rom", "ram")})


def settings(sources: Sequence[Source]) -> list[str]:
    """The columns in which these sweeps' plans set layouts and options."""
    named = [
        name
        for source in sources
        if isinstance(own := source.fact("settings"), list) and "sweep" in source.tables
        for name in map(str, own)
        if name in source.tables["sweep"] and name not in (*_SETTING, *_VARIANT, *_FIGURES)
    ]
    return list(dict.fromkeys(named))


def summary(runs: pd.DataFrame, options: Sequence[str] = ()) -> pd.DataFrame:
    """The runs that gave figures, as means over seeds. `options` are their `settings`."""
    good = runs[runs["problem"].isna() & runs["total_power_mw"].notna()]
    means = metrics.over_seeds(good, [*_SETTING, *_VARIANT, *options], _FIGURES)
    return means.drop(columns=[f"{name}_ci" for name in (*_SIZES, _SLOT)])


def causes(options: Sequence[str]) -> list[str]:
    """All that tell runs apart but their seeds, each after those that it may follow from."""
    usual = ["scenario", "mote", "cipher", "impl", "loss", "success_rx", "period_s", "source"]
    # A baseline's cipher already names its security.
    return sorted(["engine", *options, *usual], key=lambda name: name == "security")


def sections(sources: Sequence[Source]) -> Iterator[Section]:
    sweeps = [run_table(source) for source in sources if len(source.tables.get("sweep", ()))]
    if not sweeps:
        return
    runs = pd.concat(sweeps, ignore_index=True)
    options = settings(sources)
    every = summary(runs, options)
    compared = trends.blocks(every, causes(options), _OUTCOME)
    yield Section("Sweep", [*_overview(runs, options), *_packets(every, options), *compared])
    for (scenario, mote, period, engine), means in every.groupby(
        _SETTING, dropna=False, sort=False
    ):
        setting = f"{scenario} on {mote}" + (f", every {period:g} s" if period == period else "")
        setting += f", {engine} engine" * (runs["engine"].nunique() > 1)
        yield Section(f"Sweep: {setting}", list(_setting(setting, means, options)))


def _overview(runs: pd.DataFrame, options: Sequence[str]) -> Iterator[Block]:
    yield Text(
        f"{len(runs)} runs. Figures are means over seeds; ± is half of a 95% confidence interval "
        "by Student's t, and needs two seeds. Seeds vary start delays and radio loss, so the "
        "interval leaves out the error of the currents."
        if runs.loc[runs["problem"].isna(), "seed"].nunique() > 1
        else "Each figure is from one seed, so there is no interval. A plan's repeats give more."
    )
    if len(bounded := runs[runs["total_is_lower_bound"] & runs["total_mj"].notna()]):
        yield Text(f"In {len(bounded)} of them: {LOWER_BOUND}")
    if runs["period_s"].nunique() > 1:
        yield Text("Power is comparable only at one period, so each has its own section.", True)
    if len(failed := runs.dropna(subset="problem")):
        variant = [name for name in _VARIANT if name not in ("source", "success_rx")]
        columns = [*varying(runs, ["source", "engine"]), "scenario", "mote", *variant]
        columns += [*varying(runs, ["success_rx", *options, "period_s"]), "seed", "problem"]
        yield Text(f"{len(failed)} of {len(runs)} runs failed, and are in no mean.", True)
        yield Table("sweep-problems", "Runs that failed.", filled(failed, columns))


def _packets(means: pd.DataFrame, options: Sequence[str]) -> Iterator[Block]:
    """One table over all settings, since users set their stacks side by side."""
    if len(means := means.dropna(subset="duplicates")):
        apart = ["source", "scenario", "mote", "cipher", "impl", "loss", "success_rx", *options]
        keys = dict.fromkeys([*trends.telling(means, apart), "cipher", _SLOT, "runs"])
        values = [*_PACKETS[:-1], "duty_cycle", _PACKETS[-1]]
        table = filled(means, [*keys, *(name + end for name in values for end in ("", "_ci"))])
        yield Table("sweep-packets", "Packets, and the whole network's energy for each.", table)


def _setting(setting: str, means: pd.DataFrame, options: Sequence[str]) -> Iterator[Block]:
    means = means.sort_values(["loss", "total_power_mw"])
    keys = [*varying(means, ["source"]), "cipher", "impl"]
    options = trends.telling(means, ["loss", "success_rx", *keys, *options], among=options)
    received = means["success_rx"].fillna(1)
    medium = ["loss", *["success_rx"] * bool((received < 1).any())]
    series = [
        f"loss {loss:g}" + f", RX success {rx:g}" * (rx < 1)
        for loss, rx in zip(means["loss"].fillna(0), received, strict=True)
    ]
    names = labels(means, keys)
    if options:
        names += ", " + trends.labels(means, options)
    points = means.assign(name=names, series=series)
    titles = {
        "total_power_mw": "Total power (mW)",
        "crypto_s": "Cryptography per mote (s)",
        "rom_over_none_bytes": "ROM over none (bytes)",
    }
    panels = {name: titles[name] for name in filled(means, titles).columns}
    yield Figure(
        f"{setting}-costs",
        f"{setting}.{bars_note(means, panels)}{dagger_note(means)}",
        partial(plots.dots, points=points, panels=panels, log=False),
    )
    tables = {
        "power": ("Power and delivery", [*medium, "runs"], _POWER),
        "four-state": ("Power by the four-state formula", [*medium, "runs"], _FOUR_STATE),
        "times": ("A mote's mean times while it was measured", [*medium, "runs"], _TIMES),
        "sizes": ("Firmware size", [], _SIZES),
    }
    for name, (caption, context, values) in tables.items():
        if len(filled(means, values).columns):
            figures = [column for value in values for column in (value, f"{value}_ci")]
            table = filled(means, [*keys, *options, "status", "insecure", *context, *figures])
            table = table.rename(columns=lambda name: name.replace("battery", "mean_battery"))
            yield Table(f"{setting}-{name}", f"{caption}: {setting}.", table.drop_duplicates())
