"""One run as a row of `sweep.csv`."""

import sys
from collections.abc import Mapping, Sequence

import pandas as pd

from motecipher.energy import Currents
from motecipher.network.engines import Job
from motecipher.network.trace import analysis, delivery, exact, outcome, own_app
from motecipher.network.trace.files import Trace
from motecipher.sweeps.plan import Run

Row = dict[str, object]

_COUNTS = ["period_s", "epochs", "exact_epochs", "rom_bytes", "ram_bytes"]
_COUNTS += ["rom_over_none", "ram_over_none"]
_MEANS = ["cpu_s", "crypto_s", "tx_s", "rx_s", "lpm_s", "mean_power_mw", "duty_cycle"]
_TOTALS = ["energy_mj", "radio_idle_mj"]
_SETTING = ["scenario", "mote", "cipher", "impl", "status", "insecure", "loss", "seed"]
_LAST = ["max_power_mw", "log", "problem", "engine", "success_rx"]
_ALL_IN_MEANS = ["idle_s", "radio_starts", "total_power_mw"]
_ALL_IN = [*_ALL_IN_MEANS, "total_mj", "max_total_power_mw", "total_is_lower_bound"]
_OWN_APP = [*delivery.FIGURES, "energy_per_delivered_mj", *own_app.FIGURES]
_RAM_PARTS = ["cipher_ram_bytes", "cache_ram_bytes"]


def setting(run: Run, engine: str) -> Row:
    medium = run.subject.medium
    return run.columns | {
        "security": run.choice.variables["SECURITY"],
        "scenario": run.scenario,
        "mote": run.subject.target,
        "cipher": run.choice.label,
        "impl": run.choice.impl,
        "loss": medium.loss,
        "seed": run.subject.seed,
        "engine": engine,
        "success_rx": medium.record().get("success_rx"),
    }


def settings(runs: Sequence[Run]) -> list[str]:
    """The columns that the plan's layouts and options add to those of every sweep."""
    named = dict.fromkeys(column for run in runs for column in run.columns)
    return [name for name in (*named, "security") if name not in (*_SETTING, *_COUNTS)]


def figures(run: Run, job: Job, trace: Trace, currents: Mapping[str, Currents]) -> Row:
    """Raises unless the run proved its cipher. Sizes are those of its largest image."""
    result = analysis.examine(run.subject, run.choice, trace, currents)
    energy = result.tables["energy"]
    row: Row = {name: result.facts[name] for name in ("status", "insecure", "period_s")}
    row |= {name: result.facts.get(name) for name in (*outcome.FIGURES, *_OWN_APP)}
    if (epochs := result.tables.get("epochs")) is not None:
        row["exact_epochs"], row["epochs"] = exact.count(epochs)
    if largest := max(job.sizes.values(), key=lambda size: size.rom_bytes, default=None):
        row["rom_bytes"], row["rom_over_none"] = largest.rom_bytes, largest.rom_over_none_bytes
        row["ram_bytes"], row["ram_over_none"] = largest.ram_bytes, largest.ram_over_none_bytes
        row |= {name: getattr(largest, name) for name in _RAM_PARTS}
    row |= {name: energy[name].astype(float).mean() for name in (*_MEANS, *_ALL_IN_MEANS)}
    row |= {name: energy[name].sum(skipna=False) for name in (*_TOTALS, "total_mj")}
    for note in result.notes:
        whose = f"{run.scenario}, {run.choice.label} {run.choice.impl}, seed {run.subject.seed}"
        print(f"warning: {note} ({whose})", file=sys.stderr)
    return row | {
        "warnings": " ".join(result.notes),
        "max_power_mw": energy["mean_power_mw"].max(),
        "max_total_power_mw": energy["total_power_mw"].max(),
        "total_is_lower_bound": bool(energy["total_is_lower_bound"].any()),
    }


def table(rows: Sequence[Row], settings: Sequence[str]) -> pd.DataFrame:
    columns = [*_SETTING, *_COUNTS, *_MEANS, *_TOTALS, *_LAST, *_ALL_IN, *_RAM_PARTS, "warnings"]
    figures = list(dict.fromkeys([*outcome.FIGURES, *_OWN_APP]))
    whole = ["air_bytes", "sent", "delivered", "duplicates", "stack_free_bytes"]
    whole += [name for name in settings if all(isinstance(row.get(name, 0), int) for row in rows)]
    return (
        pd.DataFrame(rows, columns=[*columns, *figures, *settings])
        .astype(dict.fromkeys(figures, float))
        .astype(dict.fromkeys([*_COUNTS, *_RAM_PARTS, *whole], "Int64"))
        .round(7)
    )
