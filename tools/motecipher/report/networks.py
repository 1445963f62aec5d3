"""The sections on runs and logs: what each mote spent, and what the network delivered."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import pandas as pd

from motecipher import metrics
from motecipher.energy import TOTAL_CAUSES
from motecipher.network.trace import exact, outcome
from motecipher.report import conditions, delivery, outcomes, plots
from motecipher.report.document import Block, Figure, Section, Table, Text, filled
from motecipher.report.sources import Source
from motecipher.report.words import listed

#: A longer run's table shows this many of the epochs that were not exact.
MAX_EPOCH_ROWS = 100

_CAUSE_NAMES = {
    "crypto_mj": "Cryptography",
    "other_cpu_mj": "Other CPU",
    "lpm_mj": "Sleep",
    "tx_mj": "Radio TX",
    "rx_mj": "Radio RX",
    "radio_idle_mj": "Radio idle",
    "standby_mj": "Standby and flash",
}
_TIMES = ("cpu_s", "crypto_s", "lpm_s", "tx_s", "rx_s", "idle_s")
_ENERGY = ("total_mj", "energy_mj", "radio_idle_mj", "total_power_mw", "duty_cycle")
#: In `summary` for scripts. A report shows their all-in counterparts.
_FOUR_STATE = ("mean_power_mw", "max_power_mw", "crypto_energy_share")
_REJECTIONS = (
    "Frames that motes rejected over the whole run, by cause. Address (overheard) and a few stale "
    "ones (joining) need no attacker."
)
_ATTACKS = (
    "Each attack and its outcome. A victim counts neither a frame that was lost on the air nor "
    "one whose address was changed."
)
_LONG = {
    "rounds": "measured epochs were exact at all aggregators together.",
    "epochs": "results were exact, those of joining included. epochs.csv has them all.",
}
LOWER_BOUND = (
    "Total energy and power are a lower bound, and battery life an upper one. The total adds the "
    "radio's oscillator, which the stock driver leaves running, and leaves out the flash's "
    "standby. Where times come from Energest alone, it also lacks the interrupts that wake the CPU."
)


def sections(sources: Sequence[Source]) -> Iterator[Section]:
    networks = [source for source in sources if len(source.tables.get("energy", ()))]
    if len(networks) > 1:
        yield Section("Networks compared", list(_comparison(networks)))
    for source in networks:
        blocks = [*_introduction(source), *_energy(source), *_details(source)]
        # A lone run's stand in the opening.
        blocks[:0] = cautions(source) if len(networks) > 1 else ()
        yield Section(f"Network: {source.name}", blocks)


def mote_table(source: Source) -> pd.DataFrame:
    """`energy.csv` with battery life, roles and places."""
    energy = source.tables["energy"]
    table = energy.assign(battery_days=metrics.battery_days(energy, source.mote))
    nodes = source.tables.get("nodes", table[["node"]]).drop_duplicates("node").set_index("node")
    about = nodes.reindex(index=table["node"], columns=["role", "x", "y"])
    return table.assign(**{name: about[name].to_numpy() for name in about.columns})


def honest(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["role"] != "attacker"]


def summary(source: Source) -> dict[str, Any]:
    """The network's headline figures. Attackers do not count."""
    motes = honest(mote_table(source))
    total_mj, energy_mj, crypto_mj = (
        motes[name].sum(skipna=False, min_count=1)
        for name in ("total_mj", "energy_mj", "crypto_mj")
    )
    row = {
        "source": source.name,
        "engine": source.engine,
        "mote": source.fact("target"),
        **{name: source.fact(name) for name in ("cipher", "impl", "status", "period_s")},
        "insecure": bool(source.fact("insecure") or source.fact("unencrypted")),
        "motes": len(motes),
        "total_mj": total_mj,
        "total_is_lower_bound": bool(motes["total_is_lower_bound"].any()),
        "energy_mj": energy_mj,
        "total_power_mw": motes["total_power_mw"].mean(),
        "max_total_power_mw": motes["total_power_mw"].max(),
        "mean_power_mw": motes["mean_power_mw"].mean(),
        "max_power_mw": motes["mean_power_mw"].max(),
        "max_duty_cycle": motes["duty_cycle"].max(),
        "crypto_energy_share": crypto_mj / (energy_mj or math.nan),
        "crypto_total_share": crypto_mj / (total_mj or math.nan),
        "shortest_battery_days": motes["battery_days"].min(),
    }
    row |= {name: source.fact(name) for name in outcome.FROM_TRACE}
    if "epochs" in source.tables:
        row |= outcome.of_epochs(source.tables, source.mote)
        good, measured = exact.count(source.tables["epochs"])
        row["measured_epochs"], row["exact_epochs"] = measured, good
        row["energy_per_exact_mj"] = metrics.energy_per_exact_mj(total_mj, good)
    return row | delivery.summary(source)


def _headline(sources: Sequence[Source], skip: Sequence[str]) -> pd.DataFrame:
    table = pd.DataFrame(map(summary, sources))
    return filled(table, table.columns.drop([*skip, *_FOUR_STATE]))


def names(networks: Sequence[Source]) -> "pd.Series[str]":
    """By source, what tells it from the others."""
    labels = conditions.labels(conditions.differing(networks))
    seeds = pd.Series([f"seed {source.fact('seed')}" for source in networks], labels.index)
    labels = labels.mask(labels.duplicated(keep=False), (labels + ", " + seeds).str.lstrip(", "))
    return labels.replace("", "the plain run")


def _comparison(networks: Sequence[Source]) -> Iterator[Block]:
    apart, labels = conditions.differing(networks), names(networks)
    by_period: dict[str, list[Source]] = {}
    for source in networks:
        period = source.fact("period_s")
        name = f"a period of {period:g} s" if isinstance(period, int | float) else "no set period"
        by_period.setdefault(name, []).append(source)
    if len(by_period) > 1:
        yield Text("Power is comparable only at one period, so each has its own table.", True)
    for period, group in by_period.items():
        table = _headline(group, ["period_s"])
        table.insert(0, "run", table["source"].map(labels))
        table["source"] = table.pop("source")
        yield Table(f"networks-{period}", f"Networks with {period}.", table)
        power = pd.DataFrame({labels[own.name]: _power_by_cause(own) for own in group}).T
        if len(group) > 1 and power.notna().any(axis=None):
            caption = f"A mote's mean power by cause, in networks with {period}."
            if len(factors := conditions.factors(apart.loc[[own.name for own in group]])) > 1:
                caption += (
                    f" They differ in {listed(factors)} at once: no one of those explains it."
                )
            yield Figure(
                f"power-by-cause-{period}",
                caption,
                partial(plots.stacks, parts=_named(power), title="Total power (mW)", across=True),
            )


def _power_by_cause(source: Source) -> "pd.Series[float]":
    motes = honest(mote_table(source)).dropna(subset="total_power_mw")
    return motes[list(TOTAL_CAUSES)].div(motes["cpu_s"] + motes["lpm_s"], axis="index").mean()


def _named(causes: pd.DataFrame) -> pd.DataFrame:
    told_apart = causes["crypto_mj"].notna().any()
    return causes.rename(columns=_CAUSE_NAMES | ({} if told_apart else {"other_cpu_mj": "CPU"}))


def cautions(source: Source) -> Iterator[Text]:
    if source.fact("unencrypted"):
        yield Text("This run is UNENCRYPTED: a baseline to subtract, not a network to use.", True)
    elif source.fact("insecure"):
        yield Text("This run is INSECURE: its cipher or settings are for measurement only.", True)


def _introduction(source: Source) -> Iterator[Block]:
    if shape := source.fact("log_format"):
        yield Text(f"Read as {shape}. The figures cover the whole log.")
    elif checked := source.fact("frames_checked"):
        yield Text(f"The host decrypted {checked} captured frames, which checks only the cipher.")
    if source.tables["energy"].dropna(subset="total_mj")["total_is_lower_bound"].any():
        yield Text(LOWER_BOUND)
    yield Table(
        f"{source.name}-summary", "The whole network.", _headline([source], ["source"]), True
    )


def _energy(source: Source) -> Iterator[Block]:
    motes = mote_table(source)
    span = " over the measured epochs" if "epochs" in source.tables else ""
    causes = honest(motes).set_index("node")[list(TOTAL_CAUSES)]
    if causes.notna().any(axis=None):
        whole = motes["energy_mj"].notna().all()
        yield Figure(
            f"{source.name}-energy-by-cause",
            f"Each mote's energy by cause{span}."
            + ("" if whole else " Causes that the log cannot tell are left out."),
            partial(plots.stacks, parts=_named(causes), title="Energy (mJ)", across=False),
        )
    placed = motes.dropna(subset=["x", "y"])
    placed = placed.assign(total_power_mw=honest(placed)["total_power_mw"])
    if placed["total_power_mw"].notna().any():
        links = source.tables.get("links", pd.DataFrame(columns=["a", "b"]))
        yield Figure(
            f"{source.name}-map",
            "The network, coloured by each mote's total power."
            + (" Lines join motes that share a key." if len(links) else ""),
            partial(plots.network_map, nodes=placed, links=[*zip(links.a, links.b, strict=True)]),
        )
    columns = [
        "node",
        "role",
        *_TIMES,
        *_ENERGY,
        "battery_days",
        "radio_starts",
        "reboots",
        "wraps",
    ]
    yield Table(f"{source.name}-energy", f"Each mote{span}.", filled(motes, columns))
    if len(joining := source.tables.get("joining", pd.DataFrame())):
        yield Table(
            f"{source.name}-joining",
            "The cost of joining, from boot until the measured epochs: "
            f"{joining['total_mj'].sum():,.1f} mJ in all, outside every figure above.",
            filled(joining, ["node", *_TIMES, *_ENERGY]),
            folded=True,
        )


def _details(source: Source) -> Iterator[Block]:
    tables = dict(source.tables)
    if "epochs" in tables and tables["epochs"]["aggregator"].nunique() > 1:
        tables["rounds"] = exact.rounds(tables["epochs"])
    if "attacks" in tables:
        attacks = outcomes.attacks(source).drop(columns="succeeded")
        tables["attacks"] = filled(attacks, ["attack", "node", "victim", "sent", "outcome"])
    if len(tables.get("rejections", ())):
        by_cause = tables["rejections"].pivot_table("count", "node", "cause", "sum", fill_value=0)
        tables["rejections"] = by_cause.reset_index()
    if "sizes" in tables:
        tables["sizes"] = tables["sizes"].dropna(subset="rom_bytes")
    if "radio" in tables:
        radio = tables["radio"].dropna(subset="powertracker_on_s")
        tracked = radio["powertracker_on_s"].where(radio["powertracker_on_s"] > 0)
        tables["radio"] = radio.assign(difference_share=radio["energest_on_s"] / tracked - 1)
    tracker = "Cooja's PowerTracker"
    if source.engine == "builtin":
        tracker = "the engine's own count, which stands in PowerTracker's column"
    details = {
        "rounds": ("All aggregators added up, for each measured epoch.", False),
        "epochs": ("Each epoch. It is exact when it is correct and counts every live mote.", False),
        "sizes": ("Firmware size, whole and over the same image with CIPHER=none.", False),
        "attacks": (_ATTACKS, False),
        "rejections": (_REJECTIONS, False),
        "radio": (f"Radio time by Energest, against {tracker}.", True),
        "nodes": ("Each mote's place, role and history.", True),
    }
    for name, (caption, folded) in details.items():
        table = tables.get(name, pd.DataFrame())
        if name in ("rounds", "epochs") and len(table) > MAX_EPOCH_ROWS:
            flawed = table[~(table["exact"] if name == "rounds" else exact.is_exact(table))]
            yield Text(f"{len(table) - len(flawed):,} of {len(table):,} {_LONG[name]}")
            table = flawed.head(MAX_EPOCH_ROWS)
            caption += f" Shown: the first {len(table)} of {len(flawed):,} that were not exact."
        if len(table):
            yield Table(f"{source.name}-{name}", caption, filled(table, table.columns), folded)
