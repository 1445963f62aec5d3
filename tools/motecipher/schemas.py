"""The columns of each CSV file that results hold, and the reader that holds files to them.

Their version is that of the folder, `results.FORMAT_VERSION`. A table may have more columns.
"""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from motecipher import table_file
from motecipher.errors import InputError
from motecipher.results import MANIFEST

MAX_TABLE_BYTES = 256 << 20
_GUARDED = re.compile(r"'\s*[=+@-]")

_TIMES = "node:any! cpu_s! lpm_s! tx_s! rx_s! crypto_s deep_lpm_s total_s idle_s"
_CIPHER = "cipher:text! impl:text status:text insecure:flag"
#: Each table's columns: numbers unless typed, and added empty unless `!` requires them.
SCHEMAS = {
    "bench": f"target:text! {_CIPHER} compiler:text opt:text operation:text! cycles! rom_bytes! "
    "ram_bytes! stack_bytes! energy_uj block_bits key_bits bytes cycle_source:text timing:text "
    "problem:text",
    "profile": "target:text! cipher:text! impl:text! operation:text! symbol:text! cycles!",
    "energy": _TIMES,
    "joining": _TIMES,
    "epochs": "aggregator! epoch! period_s! count! sum! min! max! alive! correct:flag! round "
    "squares mean variance missing:text",
    "nodes": "node:any! x y role:text",
    "links": "a! b!",
    "sizes": "app:text rom_bytes! ram_bytes! rom_over_none_bytes ram_over_none_bytes "
    "cipher_ram_bytes cache_ram_bytes",
    "radio": "node! energest_on_s! powertracker_on_s!",
    "delivery": "node:any! sent! delivered! delivery duplicates latency_s latency_median_s "
    "latency_p95_s energy_per_delivered_mj",
    "packets": "node:any! packet:text sent_s! latency_s receivers! duplicates",
    "rejections": "node! cause:text! count!",
    "attacks": "node! attack:text! sent! moved_epochs readings_learned",
    "audit": "sender:text! frames! unsecured! public_key! reused_nonces! replays! retries "
    "unencrypted unauthenticated no_nonce unchecked other_faults",
    "sweep": f"scenario:text! mote:text! {_CIPHER} engine:text loss success_rx seed! "
    "period_s! epochs exact_epochs rom_bytes ram_bytes rom_over_none ram_over_none cpu_s lpm_s "
    "tx_s rx_s crypto_s idle_s energy_mj! radio_idle_mj total_mj total_power_mw "
    "max_total_power_mw mean_power_mw! max_power_mw duty_cycle cipher_ram_bytes cache_ram_bytes "
    "problem:text warnings:text delivery latency_s max_latency_s air_bytes air_bytes_per_epoch "
    "active_mj_per_epoch shortest_battery_days sent delivered duplicates latency_median_s "
    "latency_p95_s energy_per_delivered_mj stack_free_bytes tsch_slot_ms",
    "avalanche": "cipher:text! status:text insecure:flag flipped:text! mean! min! max! samples "
    "worst_bias bias_limit verdict:text problem:text",
    "sac": "cipher:text! flipped:text! input_bit! samples! flips:text!",
    "dieharder": "cipher:text! test:text! p_value! assessment:text!",
    "trails": "cipher:text! kind:text! rounds! weight! lower_bound! proven:flag! measured_weight "
    "samples cpu_s block_bits status:text insecure:flag checked:flag",
    "trail_rounds": "cipher:text! kind:text! rounds! round! input:text! output:text! weight!",
    "choice": f"{_CIPHER} cycles! rom_bytes! ram_bytes! make:text! rounds rounds_attacked "
    "margin_share",
}


def read_table(path: Path) -> pd.DataFrame:
    """The table that the file's name stands for, as motecipher or a spreadsheet saved it."""
    if not path.is_file():
        raise InputError(f"{path} is missing, though {MANIFEST} lists it")
    kinds, required = _columns(path.stem)
    kinds["source"] = "text"
    table = table_file.read(path, required, MAX_TABLE_BYTES, _unguarded)
    table.refuse_totals(["node"])
    names = [name for name in table.headings if name]
    numbers = table.numbers(
        name
        for name in names
        if (kind := kinds.get(name, "any")) == "" or (kind == "any" and table.holds_numbers(name))
    )
    cells = {name: numbers.get(name) or [*map(_unguarded, table.column(name))] for name in names}
    frame = pd.DataFrame(cells, pd.Index(table.lines, name="line"), dtype=str)
    frame = frame.mask(frame == "").dropna(how="all")
    return conform(frame, path.stem, str(path)).reset_index(drop=True)


def _unguarded(text: str) -> str:
    """`write_csv` puts an apostrophe before what a spreadsheet would take for a formula."""
    return text[1:] if _GUARDED.match(text) else text


def _columns(name: str) -> tuple[dict[str, str], list[str]]:
    """The kind of each column that a table may have, and the columns that it must have."""
    entries = [entry.removesuffix("!").partition(":") for entry in SCHEMAS[name].split()]
    kinds = {column: kind for column, _, kind in entries}
    return kinds, re.findall(r"(\w+)(?::\w+)?!", SCHEMAS[name])


def _place(origin: str, marked: "pd.Series[bool]") -> str:
    """The first marked row: its line in a file, and else its number."""
    row = int(marked.argmax())
    in_file = marked.index.name == "line"
    return f"{origin}:{marked.index[row]}" if in_file else f"{origin}: row {row + 1}"


def conform(table: pd.DataFrame, name: str, origin: str) -> pd.DataFrame:
    """Give a table the columns and types of its schema, or say where it departs from it."""
    known, required = _columns(name)
    for column in required:
        if column not in table:
            raise InputError(f"{origin} has no column `{column}`")
        if known[column] in ("text", "any") and (empty := table[column].isna()).any():
            raise InputError(f"{_place(origin, empty)}: {column} is empty")
    kinds = {column: "text" if column == "source" else "any" for column in table.columns} | known
    table = table.reindex(columns=list(kinds))
    return pd.DataFrame(
        {column: _typed(table[column], kinds[column], origin) for column in kinds}, copy=False
    )


def _typed(cells: "pd.Series[Any]", kind: str, origin: str) -> "pd.Series[Any]":
    # A long run has millions of epochs, whose columns come with their types.
    if kind in ("any", "flag" if cells.dtype == bool else "") and cells.dtype.kind in "biu":
        return cells
    if kind in ("any", "") and cells.dtype.kind == "f" and not np.isinf(cells).any():
        return cells
    cells = cells.mask(cells == "")
    if cells.name == "opt":
        # Release 0.1.0 wrote the flag's dash.
        cells = cells.astype(object).replace(r"^-(O[s23])$", r"\1", regex=True)
    if kind == "text":
        return cells.astype(object)
    given = cells.notna()
    flags = cells.astype(str).str.lower().map({"true": True, "false": False})
    numbers = pd.to_numeric(cells, errors="coerce")
    not_flag, not_number = given & flags.isna(), given & ~np.isfinite(numbers.astype(float))
    if kind == "any":
        if given.any() and not not_flag.any():
            return flags
        return cells if not_number.any() else numbers
    if (wrong := not_flag if kind == "flag" else not_number).any():
        wanted = "true or false" if kind == "flag" else "a number"
        problem = f"{cells.name} is {cells[wrong].iloc[0]!r}, not {wanted}"
        raise InputError(f"{_place(origin, wrong)}: {problem}")
    return flags.eq(True) if kind == "flag" else numbers
