"""What each run was made under, in words, and what tells several apart."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from motecipher.report.sources import Source
from motecipher.report.words import counted, listed, name

#: What is usually being compared. The other conditions are its setting.
SUBJECTS = ("cipher", "implementation", "security", "scheme", "MIC")
_ENGINES = {"cooja": "Cooja", "builtin": "built-in engine"}


def of(source: Source) -> dict[str, str]:
    """Empty for what the source does not record."""

    def said(fact: str, form: str = "{}") -> str:
        return "" if (value := source.fact(fact)) is None else form.format(name(value))

    nodes = source.tables.get("nodes", pd.DataFrame()).reindex(
        columns=["node", "role", "died_s", "reboots"]
    )
    attackers = nodes.loc[nodes["role"] == "attacker", "node"]
    motes = (~source.tables["energy"]["node"].isin(attackers)).sum()
    file = source.manifest.get("options", {}).get("scenario")
    dead = nodes.loc[nodes["died_s"].notna(), "node"]
    rebooted = nodes.loc[pd.to_numeric(nodes["reboots"], errors="coerce") > 0, "node"]
    faults = [
        f"{'mote' if len(own) == 1 else 'motes'} {listed(map(name, own), 4)} {fate}"
        for own, fate in ((dead, "removed"), (rebooted, "rebooted"))
        if len(own)
    ]
    attacks = source.tables.get("attacks", pd.DataFrame(columns=["attack"]))["attack"].unique()
    scenario = source.manifest.get("scenario")
    medium = scenario.get("medium") if isinstance(scenario, dict) else None
    received = medium.get("success_rx", 1) if isinstance(medium, dict) else 1
    return {
        "cipher": said("cipher"),
        "implementation": said("impl"),
        "security": "" if source.fact("security") == "on" else said("security", "security {}"),
        "scheme": said("scheme", "scheme {}"),
        "MIC": "" if source.fact("unencrypted") else said("mic_bytes", "{}-byte MIC"),
        "layout": counted(motes, "mote")
        + (f" of {str(file).removesuffix('.csc')}" if file else ""),
        "platform": said("target"),
        "loss": said("loss", "loss {}"),
        "edge loss": "" if received == 1 else f"RX success {name(received)}",
        "period": said("period_s", "every {} s"),
        "TSCH slot": said("tsch_slot_ms", "slots of {} ms"),
        "faults": ", ".join(faults),
        "attacks": f"attack {'/'.join(attacks)}" * bool(len(attacks)),
        "engine": _ENGINES.get(source.engine or "", source.engine or ""),
    }


def differing(sources: Sequence[Source]) -> pd.DataFrame:
    """A row for each source, of the conditions in which they differ."""
    table = pd.DataFrame(map(of, sources), [source.name for source in sources])
    places = [
        source.tables["nodes"][["x", "y"]].dropna().to_numpy(float).tobytes()
        if {"nodes", "epochs"} <= source.tables.keys()
        else b""
        for source in sources
    ]
    # Files for two platforms, or for two losses, may hold one layout.
    if all(places) and len(set(places)) == 1:
        table = table.drop(columns="layout")
    if table.groupby("cipher")["implementation"].nunique().max() == 1:
        table = table.drop(columns="implementation")
    table = table.loc[:, table.nunique() > 1]
    # Only runs that are alike but for their seeds are repeats. Others go by their names.
    runs = [(*table.loc[source.name], source.fact("seed")) for source in sources]
    uses = Counter(runs)
    alike = Counter(run[:-1] for run in runs)
    unclear = [uses[run] > 1 or (run[-1] is None and alike[run[:-1]] > 1) for run in runs]
    if any(unclear):
        table["source"] = table.index.where(unclear, "")
    return table


def labels(table: pd.DataFrame) -> "pd.Series[str]":
    """Each row of `differing`, or of some of its columns."""
    words = [", ".join(filter(None, row)) for row in table.to_numpy()]
    return pd.Series(words, table.index, dtype=str)


def factors(table: pd.DataFrame) -> list[str]:
    """The differences that could each explain a difference in figures."""
    found = [str(column) for column in table.columns if table[column].nunique() > 1]
    # Turning security off changes the cipher and the MIC with it.
    follow = {"implementation", "security", "MIC"} if "cipher" in found else set()
    return [column for column in found if column not in follow]
