"""The papers' metrics, each defined once. A column's name ends in its unit."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from motecipher.energy import Currents

CONFIDENCE = 0.95
_HOURS_PER_YEAR = 365.25 * 24

OF_CIPHERS = {
    "cycles_per_byte": "cycles / bytes processed",
    "throughput_kbps": "bits processed * clock / cycles",
    "energy_nj_per_bit": "volts * CPU current * cycles / clock / bits processed",
    "combined_metric": "ROM bytes * cycles / bits processed; lower is better",
    "performance": (
        "ROM, RAM with stack, and cycles per byte, each over the least on that target, added up; "
        "3 is the best possible"
    ),
    "figure_of_merit": "a cipher's best performance on each target, averaged over the targets",
}
OF_ENERGY = {
    "total_mj": "volts * sum of (current * time), over the states of processor, radio and flash",
    "energy_mj": "the same over the four states that papers quote: CPU, LPM, TX and RX",
    "total_power_mw": "total energy / (CPU + LPM time)",
    "duty_cycle": "(TX + RX time) / (CPU + LPM time)",
    "crypto_total_share": "the CPU's energy inside the link cipher / total energy",
    "battery_days": "usable capacity / (mean total current + self-discharge)",
    "shortest_battery_days": "the battery days of the mote that draws most",
}
OF_AGGREGATION = {
    "energy_per_exact_mj": (
        "total energy of all motes over the measured epochs / exact epochs among them"
    ),
    "active_mj_per_epoch": (
        "(total energy of all motes - what they would draw asleep in that time) / measured epochs"
    ),
    "delivery": "readings counted / readings due from live motes, those cut off included",
    "latency_s": "mean time from a counted reading to its aggregator's result",
    "air_bytes_per_epoch": (
        "bytes of all frames that the motes sent, each with 6 of preamble and length / measured "
        "epochs"
    ),
}
OF_PACKETS = {
    "delivery": "packets that reached any mote / packets sent in the measured time",
    "latency_s": "mean time from the line that says a packet is sent to that of its first arrival",
    "duplicates": "further arrivals of a packet at a mote that had it",
    "energy_per_delivered_mj": "total energy of all motes / delivered packets",
}


def cipher_metrics(bench: pd.DataFrame, currents: Mapping[str, Currents]) -> pd.DataFrame:
    """`bench.csv` with the metrics of each row that processes bytes."""
    cycles = bench["cycles"].where(bench["cycles"] > 0)
    size = bench["bytes"].where((bench["bytes"] > 0) & (bench["operation"] != "key_schedule"))
    clock_hz = bench["target"].map({name: own.clock_hz for name, own in currents.items()})
    costs = pd.DataFrame(
        {
            "rom": bench["rom_bytes"],
            "ram": bench["ram_bytes"] + bench["stack_bytes"],
            "time": cycles / size,
        }
    ).dropna()
    least = costs.groupby([bench["target"], bench["operation"]]).transform("min")
    return bench.assign(
        cycles_per_byte=cycles / size,
        throughput_kbps=8 * size * clock_hz.astype(float) / cycles / 1000,
        energy_nj_per_bit=1000 * bench["energy_uj"] / (8 * size),
        combined_metric=bench["rom_bytes"] * cycles / (8 * size),
        performance=(costs / least.where(least > 0)).sum(axis="columns", skipna=False),
    )


def figure_of_merit(metrics: pd.DataFrame) -> pd.DataFrame:
    """Per cipher, its `encrypt_block` performance by target and their mean, best first.

    A cipher that lacks a target has no figure of merit.
    """
    blocks = metrics[metrics["operation"] == "encrypt_block"]
    best = blocks.pivot_table(index="cipher", columns="target", values="performance", aggfunc="min")
    merit = best.assign(figure_of_merit=best.mean(axis="columns", skipna=False))
    return merit.sort_values("figure_of_merit").rename_axis(columns=None).reset_index()


def unbeaten(costs: pd.DataFrame) -> "pd.Series[bool]":
    """True for each row that no other matches in every column and undercuts in one."""
    values = costs.to_numpy(dtype=float)
    beaten = [((values <= row).all(axis=1) & (values < row).any(axis=1)).any() for row in values]
    return ~pd.Series(beaten, index=costs.index, dtype=bool)


def battery_days(energy: pd.DataFrame, currents: Currents) -> "pd.Series[float]":
    """How long each mote of `energy.csv` would have enough voltage, without sensors."""
    drawn_ma = energy["total_power_mw"].where(energy["total_power_mw"] > 0) / currents.volts
    leaked_ma = currents.battery_mah * currents.self_discharge_per_year / _HOURS_PER_YEAR
    return currents.battery_mah * currents.battery_usable_share / (drawn_ma + leaked_ma) / 24


def above_sleep_mj(energy: pd.DataFrame, currents: Currents) -> "pd.Series[float]":
    """What each mote of `energy.csv` drew beyond sleeping. Unlike power, it spans periods."""
    asleep_mw = pd.Series([*map(currents.mw, ("lpm", "radio_off", "flash_sleep"))]).sum()
    return energy["total_mj"] - (energy["cpu_s"] + energy["lpm_s"]) * float(asleep_mw)


def energy_per_exact_mj(total_mj: float, exact_epochs: float) -> float:
    return total_mj / exact_epochs if exact_epochs > 0 else math.nan


def student_t(degrees: int) -> float:
    """The half-width, in standard errors, of a two-sided `CONFIDENCE` interval."""
    # Only sweeps need SciPy, which is slow to load.
    from scipy.special import stdtrit

    return float(stdtrit(degrees, (1 + CONFIDENCE) / 2))


def over_seeds(runs: pd.DataFrame, by: Sequence[str], values: Sequence[str]) -> pd.DataFrame:
    """Per group, `runs`, and each value's mean and `VALUE_ci`: NaN with fewer than two runs."""
    groups = runs.groupby(list(by), dropna=False, sort=False)
    summary = groups.size().to_frame("runs")
    for name in values:
        count = groups[name].count()
        widths = {n: student_t(n - 1) / math.sqrt(n) for n in count.unique() if n > 1}
        summary[name] = groups[name].mean()
        summary[f"{name}_ci"] = groups[name].std() * count.map(widths).astype(float)
    return summary.reset_index()
