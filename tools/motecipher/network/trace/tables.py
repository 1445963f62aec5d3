"""The tables of an aggregation run, from nothing but its log."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from motecipher.energy import TIME_COLUMNS, Currents, energy_table
from motecipher.errors import InputError, one_of
from motecipher.logs import physics
from motecipher.logs.lines import Text
from motecipher.network.model import records
from motecipher.network.model.choice import choose
from motecipher.network.trace import epochs, frames, motelog, outcome, spans
from motecipher.network.trace.bulk import Aead
from motecipher.network.trace.concealed import Host
from motecipher.network.trace.epochs import Faults
from motecipher.network.trace.exact import BATCH
from motecipher.network.trace.motelog import Mote
from motecipher.network.trace.series import STATES
from motecipher.network.trace.spans import Span

_ENGINE = re.compile(r"^engine: (builtin)\s*$", re.MULTILINE)

#: For each aggregator, the node ids of its cluster by rank.
Clusters = Mapping[int, Mapping[int, int]]
Spans = Mapping[int, Span]


@dataclass(frozen=True)
class LogTables:
    #: By the stems of their CSV files.
    tables: dict[str, pd.DataFrame]
    facts: dict[str, object]

    @property
    def notes(self) -> list[str]:
        """What is wrong with the log."""
        return cast(list[str], self.facts.get("notes", []))


def from_log(text: Text, currents: Mapping[str, Currents], target: str | None = None) -> LogTables:
    """The tables of a log of our firmware, which may have stopped anywhere."""
    motes = motelog.parse(text)
    clusters = clusters_in(motes)
    if not any(motes[aggregator].epochs for aggregator in clusters):
        raise InputError("it has no aggregator's `keyed` line and first epoch: let it run longer")
    if not (target := next((mote.target for mote in motes.values() if mote.target), target)):
        raise InputError("it does not name its kind of mote: give --mote")
    target = one_of("mote", target, currents)
    found = aggregation(motes, clusters, currents[target], finished=False)
    if found.tables["epochs"]["sum"].isna().all():
        raise InputError("its results are concealed under secret keys: use `motecipher unmask`")
    cipher, impl = next((mote.build for mote in motes.values() if mote.build), (None, None))
    facts = {"cipher": cipher, "impl": impl, "target": target, "unencrypted": cipher == "none"}
    if engine := _ENGINE.search(text.head):
        facts["engine"] = engine[1]
    return LogTables(found.tables, found.facts | facts)


def clusters_in(motes: Mapping[int, Mote]) -> Clusters:
    """Each aggregator has a channel of its own."""
    members: dict[int | None, dict[int, int]] = {}
    for node, mote in motes.items():
        if mote.rank is not None:
            members.setdefault(mote.channel, {})[mote.rank] = node
    return {cluster[0]: cluster for cluster in members.values() if 0 in cluster}


def aggregation(
    motes: Mapping[int, Mote],
    clusters: Clusters,
    currents: Currents,
    finished: bool = True,
    scale: float = 1,
) -> LogTables:
    """Epochs are measured from the moment at which every live mote has been counted once."""
    joined = max(epochs.joined_at(motes, members) for members in clusters.values())
    results = {node: motes[node].epochs for node in clusters}
    later = {
        node: range(bisect_right(own.times, joined), len(own)) for node, own in results.items()
    }
    rounds = min((len(later[node]) for node in clusters if not motes[node].died), default=0)
    if not finished and rounds > 1:
        rounds -= any(
            _stops_within(motes, members, later[node][:rounds])
            for node, members in clusters.items()
        )
    faults: Faults = defaultdict(list)
    parts, joining, measured = [], {}, {}
    latency = outcome.Latency()
    for aggregator, members in clusters.items():
        rows = later[aggregator][:rounds]
        if results[aggregator]:
            if results[aggregator].masked:
                epochs.unmask(results[aggregator], _simulated_host(motes[aggregator], members))
            parts.append(epochs.table(motes, members, rows, faults, scale))
            for start in range(0, len(rows), BATCH):
                latency.add(motes, members, rows[start : start + BATCH])
            if not finished and len(wrong := parts[-1]["epoch"][~parts[-1]["correct"]]):
                faults[aggregator].append(
                    f"its result for {epochs.some(wrong.to_numpy())} does not match the readings"
                )
        if not rows:
            faults[aggregator].append(
                "its cluster has no epoch after every mote was counted, and so no figures"
            )
        before, last = (
            results[aggregator][row - 1] if row else None for row in (rows.start, rows.stop)
        )
        for node in members.values():
            joining[node], measured[node], amiss = spans.split(motes[node], before, last)
            faults[node] += [amiss] * bool(amiss)
    for node, mote in motes.items():
        if node not in measured and mote.readings.values:
            faults[node].append(
                "its `keyed` line or its aggregator's is lost, so it is in no figure"
            )
    epoch_table = (parts[0] if len(parts) == 1 else pd.concat(parts, ignore_index=True)).assign(
        clusters=np.int16(len(clusters))
    )
    rejections = [(n, *item) for n, mote in motes.items() for item in mote.rejected.items()]
    tables = {
        "epochs": epoch_table,
        "energy": energy(measured, currents, _concealed_writes(motes, measured)),
        "joining": energy(joining, currents, _concealed_writes(motes, joining)),
        "nodes": node_table(motes, clusters),
        "radio": radio(measured),
        "rejections": _table([row for row in rejections if row[2]], "node cause count"),
    }
    if attacks := [(n, *item) for n, mote in motes.items() for item in mote.sent.items()]:
        tables["attacks"] = _table(attacks, "node attack sent")
    facts = {"period_s": int(epoch_table["period_s"].max()), "notes": notes(motes, faults)}
    return LogTables(tables, facts | latency.facts())


def _simulated_host(aggregator: Mote, members: Mapping[int, int]) -> Host:
    if not (aggregator.build and aggregator.scheme):
        raise InputError("its results are concealed, and it lacks the aggregator's first lines")
    cipher = frames.cipher_of(choose(aggregator.build[0]))
    keys = {rank: records.public_host_key(node) for rank, node in members.items()}
    return Host(Aead(cipher, aggregator.scheme[1]), keys, records.public_host_key(records.EVERYONE))


def _stops_within(motes: Mapping[int, Mote], members: Mapping[int, int], rows: range) -> bool:
    """Whether the log stops before some mote has ended the last of these epochs."""
    if len(rows) < 2:
        return False
    before, last = (motes[members[0]].epochs[row] for row in rows[-2:])
    return any(
        mote.latest < last.time + last.period
        and spans.closing(mote, before)
        and not spans.closing(mote, last)
        for mote in map(motes.__getitem__, members.values())
    )


def notes(motes: Mapping[int, Mote], faults: Mapping[int, list[str]]) -> list[str]:
    """Warnings of what is wrong with each mote's lines, and of these further `faults`."""
    found = {str(node): [*mote.faults(), *faults.get(node, ())] for node, mote in motes.items()}
    return physics.warnings(found)


def energy(stretches: Spans, currents: Currents, flash_writes: Mapping[int, int]) -> pd.DataFrame:
    """A mote whose totals are all 0 has no figures either."""
    times = [
        (node, *(own[1].since(own[0]) if own and any(own[1].ticks) else [math.nan] * STATES))
        for node, own in sorted(stretches.items())
    ]
    table = pd.DataFrame(times, columns=["node", *TIME_COLUMNS, "idle_s", "radio_starts"])
    if flash_writes:
        table["flash_writes"] = [flash_writes.get(node, 0) for node in table["node"]]
    priced = energy_table(table.astype({"radio_starts": "Int64"}), currents)
    # Older columns keep their places.
    return priced[[*priced.columns.drop(["idle_s", "radio_starts"]), "idle_s", "radio_starts"]]


def _concealed_writes(motes: Mapping[int, Mote], stretches: Spans) -> dict[int, int]:
    """A mote writes to its flash for each reading that it conceals."""
    writes = {}
    for node, mote in motes.items():
        if mote.scheme and mote.scheme[0] == "concealed":
            taken, writes[node] = mote.readings.epochs, 0
            if span := stretches.get(node):
                writes[node] = int(((span[0].epoch < taken) & (taken <= span[1].epoch)).sum())
    return writes


def radio(stretches: Spans) -> pd.DataFrame:
    """The radio's time on as the mote counted it, beside what the engine saw."""
    rows = []
    for node, (start, end) in sorted((node, own) for node, own in stretches.items() if own):
        if end.tracked_us is not None and (span := end.time - start.time):
            _, _, tx, rx, *_ = end.since(start)
            tracked = (end.tracked_us - (start.tracked_us or 0)) / 1e6
            rows.append((node, tx + rx, tracked, span, tracked / span))
    return _table(rows, "node energest_on_s powertracker_on_s span_s duty_cycle").round(6)


def node_table(motes: Mapping[int, Mote], clusters: Clusters) -> pd.DataFrame:
    homes = {node: home for home, members in clusters.items() for node in members.values()}

    def role(node: int) -> str:
        if node in clusters:
            return "aggregator"
        if node in homes or motes[node].rank:
            return "sensor"
        return "attacker" if clusters else "mote"

    rows = [
        (
            node,
            None,
            None,
            role(node),
            homes.get(node),
            m.rank,
            m.joined,
            m.died,
            max(m.boots - 1, 0),
            m.late_frames if m.version > 1 else None,
        )
        for node, m in motes.items()
    ]
    table = _table(rows, "node x y role aggregator rank joined_s died_s reboots late_frames")
    kinds = dict.fromkeys(("x", "y", "joined_s", "died_s"), "float")
    return table.astype(
        kinds | dict.fromkeys(("aggregator", "rank", "late_frames"), "Int64")
    ).round(3)


def _table(rows: Iterable[tuple[object, ...]], columns: str) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=columns.split())
