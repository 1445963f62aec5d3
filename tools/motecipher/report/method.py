"""The last section: where the figures came from, and what they mean."""

from collections.abc import Iterator, Sequence

import pandas as pd

from motecipher import metrics
from motecipher.report import words
from motecipher.report.cells import heading
from motecipher.report.document import Block, Section, Table, Text, filled
from motecipher.report.sources import Source

_BATTERY = ["battery_mah", "battery_usable_share", "self_discharge_per_year"]


def sections(sources: Sequence[Source]) -> Iterator[Section]:
    rows = [(source.name, *item) for source in sources for item in _origin(source)]
    origins = pd.DataFrame(rows, columns=["source", "item", "value"])
    origins = origins if len(sources) > 1 else origins.drop(columns="source")
    table = Table("sources", "What this report was made from.", origins, len(sources) > 2)
    yield Section("Method", [table, *_currents(sources), *_definitions(sources)])


def _words(value: object) -> str:
    """Empty for what was not given."""
    if isinstance(value, dict):
        pairs = ((str(key).replace("_", " "), _words(own)) for key, own in value.items())
        return ", ".join(f"{key} {text}" for key, text in pairs if text)
    if isinstance(value, list):
        joint = "; " if any(isinstance(own, dict | list) for own in value) else ", "
        return joint.join(filter(None, map(_words, value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else words.name(value)


def _origin(source: Source) -> list[tuple[str, str]]:
    manifest = source.manifest
    made = {key: manifest.get(key) for key in ("kind", "commit", "seed")} | {
        "engine": source.engine
    }
    options = dict(manifest.get("options", {}))
    if isinstance(options.get("plan"), dict):
        options |= options.pop("plan")
    items = [(heading(key), value) for key, value in (made | options).items()]
    items += manifest.get("tools", {}).items()
    return [(item, text) for item, value in items if (text := _words(value))]


def _currents(sources: Sequence[Source]) -> Iterator[Block]:
    used = pd.DataFrame(
        {"target": name, "clock_mhz": own.clock_hz / 1e6, **own.model_dump()}
        for source in sources
        for name, own in source.currents.items()
    ).drop_duplicates()
    if len(used):
        yield Text("Energy is a model: measured time multiplied by typical datasheet currents.")
        if used["target"].duplicated().any():
            yield Text(
                "The sources price one target differently: --currents makes them agree.", True
            )
        used[_BATTERY] = used[_BATTERY].where(used["tx_ma"].notna(), axis="index")
        states = [name for name in used.columns if name.endswith("_ma")]
        columns = ["target", "clock_mhz", "volts", *states, *_BATTERY, "source"]
        yield Table("currents", "The currents used.", filled(used, columns))


def _definitions(sources: Sequence[Source]) -> Iterator[Table]:
    tables = {name for source in sources for name in source.tables}
    sweeps = [source.tables["sweep"] for source in sources if "sweep" in source.tables]
    swept = {column for runs in sweeps for column in runs.columns[runs.notna().any()]}
    groups = (
        (metrics.OF_CIPHERS, "bench" in tables),
        (metrics.OF_ENERGY, "energy" in tables or "sweep" in tables),
        (metrics.OF_AGGREGATION, "epochs" in tables or "period_s" in swept),
        (metrics.OF_PACKETS, "delivery" in tables or "sent" in swept),
    )
    rows = [
        {"metric": heading(name), "definition": definition}
        for group, shown in groups
        if shown
        for name, definition in group.items()
    ]
    if rows:
        yield Table("definitions", "The metrics.", pd.DataFrame(rows))
