"""The tables of a run of the user's own apps."""

from collections import deque
from collections.abc import Iterator, Mapping

import pandas as pd

from motecipher.capture import check
from motecipher.catalog import Cipher
from motecipher.energy import Currents
from motecipher.errors import InputError, MotecipherError
from motecipher.logs.lines import Text
from motecipher.network.model.layout import name_motes
from motecipher.network.model.own import OwnSimulation, key_of_seed
from motecipher.network.trace import delivery, tables
from motecipher.network.trace.files import PCAP, Trace
from motecipher.network.trace.motelog import Mote
from motecipher.network.trace.series import Sample
from motecipher.network.trace.tables import LogTables

#: Of the network, in `run.json` and `sweep.csv`.
FIGURES = ["stack_free_bytes", "tsch_slot_ms"]
#: The swap's own reasons for losing a frame that is sound.
_LOSSES = {
    "payload too long": "had a payload that is too long for a secured frame",
    "peer table full": "had no room for another sender: raise MOTECIPHER_CONF_PEERS",
    "flash or counter": "could not write to the journal",
}


def examine(
    own: OwnSimulation,
    cipher: Cipher | None,
    trace: Trace,
    motes: Mapping[int, Mote],
    currents: Mapping[str, Currents],
) -> LogTables:
    if rebooted := [node for node, mote in motes.items() if mote.checks > 1]:
        raise MotecipherError(f"{name_motes(rebooted)} rebooted, which resets Energest's totals")
    motes = {mote.node: motes[mote.node] for mote in own.motes}
    spans = {node: _span(node, mote) for node, mote in motes.items()}
    writes = {node: mote.writes[1] - mote.writes[0] for node, mote in motes.items()}
    priced = [
        tables.energy(
            {m.node: spans[m.node] for m in own.motes if m.app == app}, currents[app.target], writes
        )
        for app in dict.fromkeys(mote.app for mote in own.motes)
    ]
    energy = pd.concat(priced).sort_values("node", ignore_index=True)
    found = {"energy": energy, "nodes": tables.node_table(motes, {}), "radio": tables.radio(spans)}
    found["nodes"]["stack_free_bytes"] = rooms = [mote.stack_free for mote in motes.values()]
    facts: dict[str, object] = {
        "window_s": list(own.window),
        "stack_free_bytes": min((room for room in rooms if room is not None), default=None),
        "tsch_slot_ms": round(max(mote.tsch_slot_us for mote in motes.values()) / 1e3, 1) or None,
    }
    notes = [*tables.notes(motes, {}), *_cautions(motes)]
    if cipher:
        opened, frames = check.decrypt(trace.folder / PCAP, cipher, key_of_seed(own.seed))
        if opened == frames:
            facts["frames_checked"] = frames
        else:
            notes.append(
                f"Of {frames:,} captured frames, {frames - opened:,} do not decrypt on the host "
                f"with {cipher.name} ref and the run's key. That is a fault, unless the app sets "
                "keys as it runs or has another LLSEC than stock."
            )
    if packets := _packets(own, trace, energy):
        found, facts = found | packets.tables, facts | packets.facts
        notes += packets.notes
    return LogTables(found, facts | {"notes": notes})


def _cautions(motes: Mapping[int, Mote]) -> Iterator[str]:
    tight = {node: -room for node, mote in motes.items() if (room := mote.stack_free or 0) < 0}
    if tight:
        yield (
            f"The stack of {name_motes(list(tight))} held in this run, but an interrupt at the "
            f"worst moment would take it up to {max(tight.values())} bytes into the variables."
        )
    for words, cause in _LOSSES.items():
        if nodes := [n for n, mote in motes.items() if any(words in own for own in mote.remarks)]:
            yield f"Frames were lost because {name_motes(nodes)} {cause}."


def _span(node: int, mote: Mote) -> tuple[Sample, Sample]:
    samples = [*mote.samples.onward(0)][1:]
    if not len(samples) == len(mote.writes) == 2:
        raise MotecipherError(f"mote {node}: the log lacks its times at an end of the window")
    return samples[0], samples[1]


def _packets(own: OwnSimulation, trace: Trace, energy: pd.DataFrame) -> LogTables | None:
    if not own.patterns:
        return None
    with trace.lines() as lines:
        listener = delivery.Listener(Text(lines), own.patterns, rate=1e6)
        deque(listener, maxlen=0)
    try:
        found = listener.tables(*own.window)
    except InputError as error:
        # A sweep gives this as the row's problem, and keeps the run for better patterns.
        raise MotecipherError(str(error)) from None
    motes = found.tables["delivery"]
    motes = motes[motes["node"].isin(energy["node"])].reset_index(drop=True)
    spent, delivered = energy["total_mj"], motes["delivered"]
    motes["energy_per_delivered_mj"] = (spent / delivered.where(delivered > 0)).round(4)
    cost = round(float(spent.sum() / delivered.sum()), 4) if delivered.any() else None
    return LogTables(
        found.tables | {"delivery": motes}, found.facts | {"energy_per_delivered_mj": cost}
    )
