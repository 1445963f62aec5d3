"""Tables as text: one heading for each column, and one way to print each kind of value."""

import math
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from motecipher.report.document import printable

SIGNIFICANT_DIGITS = 4
MAX_DECIMALS = 6

#: The last words of a column's name, and the unit they stand for. A percentage is stored as a
#: fraction.
_UNITS = {
    "_nj_per_bit": "nJ/bit",
    "_kbps": "kbit/s",
    "_bytes": "B",
    "_bits": "bits",
    "_days": "days",
    "_mah": "mAh",
    "_mhz": "MHz",
    "_mj": "mJ",
    "_uj": "µJ",
    "_mw": "mW",
    "_ma": "mA",
    "_ms": "ms",
    "_s": "s",
    "_share": "%",
}
_CAPITALS = {"rom", "ram", "cpu", "lpm", "tx", "rx", "mic", "tsch"}
_HEADINGS = {
    "status": "Security",
    "security": "Link security",
    "node": "Mote",
    "mote": "Platform",
    "mean_battery_days": "Mean mote's battery (days)",
    "opt": "Flags",
    "duty_cycle": "Duty cycle (%)",
    "delivery": "Delivery (%)",
    "latency_s": "Mean latency (s)",
    "latency_median_s": "Median latency (s)",
    "latency_p95_s": "95th percentile (s)",
    "energy_per_delivered_mj": "Energy per delivered packet (mJ)",
    "max_duty_cycle": "Highest duty cycle (%)",
    "max_power_mw": "Highest four-state power (mW)",
    "total_mj": "Total energy (mJ)",
    "energy_mj": "Four-state energy (mJ)",
    "mean_power_mw": "Four-state power (mW)",
    "max_total_power_mw": "Highest total power (mW)",
    "crypto_total_share": "Cipher's share of the total (%)",
    "total_is_lower_bound": "Total is a lower bound",
    "self_discharge_per_year": "Self-discharge a year (%)",
    "energy_per_exact_mj": "Energy per exact aggregate (mJ)",
    "active_mj_per_epoch": "Energy above sleep (mJ an epoch)",
    "air_bytes": "On air (B)",
    "air_bytes_per_epoch": "On air (B an epoch)",
    "max_latency_s": "Longest latency (s)",
    "shortest_battery_days": "First mote dies (days)",
    "powertracker_on_s": "PowerTracker on (s)",
    "secure_frame_payload16": "Frame 16",
    "secure_frame_payload48": "Frame 48",
    "secure_frame_payload96": "Frame 96",
    "secure_frame_miss48": "Frame 48, cache miss",
    "cbc_encrypt160": "CBC encrypt 160",
    "cbc_decrypt160": "CBC decrypt 160",
    "ctr160": "CTR 160",
    "cmac23": "CMAC 23",
    "hmac23": "HMAC 23",
}
#: Numbers that name something, and so take no thousands separator.
_IDENTIFIERS = {"node", "aggregator", "epoch", "seed", "layout_seed"}


@dataclass(frozen=True)
class Cells:
    headings: list[str]
    numeric: list[bool]
    rows: list[tuple[str, ...]]
    insecure: list[bool]

    @property
    def titles(self) -> list[tuple[str, str]]:
        """Each heading without its unit, and the unit."""
        found = [re.fullmatch(r"(.+) \(([^()]+)\)", heading) for heading in self.headings]
        return [(m[1], m[2]) if m else (h, "") for m, h in zip(found, self.headings, strict=True)]


def heading(name: str) -> str:
    if name in _HEADINGS:
        return _HEADINGS[name]
    if name.endswith("_ci"):
        return "± 95%"
    suffix = next((suffix for suffix in _UNITS if name.endswith(suffix)), "")
    words = [w.upper() if w in _CAPITALS else w for w in name.removesuffix(suffix).split("_")]
    title = printable(" ".join(words))
    return title[:1].upper() + title[1:] + (f" ({_UNITS[suffix]})" if suffix else "")


def _decimals(numbers: np.ndarray) -> int:
    """Enough for a typical value's significant digits, and for three of the smallest."""
    sizes = numbers[(numbers > 0) & (numbers < math.inf)]
    if not len(sizes):
        return 0
    typical, least = (math.floor(math.log10(size)) for size in (np.median(sizes), sizes.min()))
    return max(0, min(MAX_DECIMALS, max(SIGNIFICANT_DIGITS - 1 - typical, 2 - least)))


def _numbers(table: pd.DataFrame, name: str) -> list[str]:
    # A mean and its interval are printed alike.
    mean = name.removesuffix("_ci")
    scale = 100 if heading(mean).endswith("(%)") else 1
    separator = "" if name in _IDENTIFIERS else ","
    columns = {
        own: scale * table[own].to_numpy(float, na_value=math.nan)
        for own in (mean, f"{mean}_ci")
        if own in table
    }
    values = np.nan_to_num([*columns.values()], posinf=0, neginf=0)
    most = _decimals(np.abs(values).max(axis=0))
    # No zeros that every cell would end in.
    exact = (n for n in range(most) if (abs(values - values.round(n)) <= 1e-12).all())
    decimals = next(exact, most)
    return ["" if n != n else f"{n:z{separator}.{decimals}f}" for n in columns[name].tolist()]


def _word(value: object) -> str:
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    return printable(value)


def cells(table: pd.DataFrame) -> Cells:
    """Print a table. Its `insecure` column becomes a mark beside the security status."""
    insecure = [flag is True for flag in table.get("insecure", [False] * len(table))]
    table = table.drop(columns="insecure", errors="ignore")
    if "status" in table:
        status = table["status"].fillna("").astype(str)
        table = table.assign(status=status.mask(np.array(insecure, bool), status + ", INSECURE"))
    numeric = [table[name].dtype.kind in "iuf" for name in table.columns]
    columns = [
        _numbers(table, name) if is_number else [*map(_word, table[name].astype(object).fillna(""))]
        for name, is_number in zip(table.columns, numeric, strict=True)
    ]
    rows = list(zip(*columns, strict=True))
    return Cells([heading(name) for name in table.columns], numeric, rows, insecure)


def plain(table: pd.DataFrame) -> str:
    """A table for a terminal."""
    text = cells(table)
    rows = [tuple(text.headings), *text.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = "  ".join(
        f"{{:{'>' if numeric else '<'}{width}}}"
        for numeric, width in zip(text.numeric, widths, strict=True)
    )
    return "\n".join(line.format(*row).rstrip() for row in rows)
