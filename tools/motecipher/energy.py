"""Energy from times and cycles, by one table of supply currents."""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from motecipher.errors import InputError, one_of
from motecipher.paths import PACKAGE
from motecipher.platforms import PLATFORMS

FORMAT_VERSION = 1
MAX_FILE_BYTES = 1 << 20
TIME_COLUMNS = ("cpu_s", "lpm_s", "tx_s", "rx_s", "crypto_s")
#: The parts of `energy_mj`. `other_cpu_mj` is the CPU's energy outside cryptography.
CAUSES = ("crypto_mj", "other_cpu_mj", "lpm_mj", "tx_mj", "rx_mj")
#: The parts of `total_mj`.
TOTAL_CAUSES = (*CAUSES, "radio_idle_mj", "standby_mj")

_Positive = Annotated[float, Field(gt=0)]
_Current = Annotated[float, Field(ge=0)]


class Currents(BaseModel):
    """One processor or mote. Bare processors have no sleep or radio currents."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False)

    clock_hz: _Positive
    volts: _Positive
    cpu_ma: _Positive
    lpm_ma: _Current | None = None
    #: Energest's "Deep LPM"; `lpm_ma` unless given.
    deep_lpm_ma: _Current | None = None
    tx_ma: _Current | None = None
    rx_ma: _Current | None = None
    #: The radio with its oscillator running, neither sending nor listening.
    radio_idle_ma: _Current | None = None
    #: The radio with its regulator off, and the external flash in deep power-down.
    radio_off_ma: _Current | None = None
    flash_sleep_ma: _Current | None = None
    #: The charge of one write to that flash, in microcoulombs.
    flash_write_uc: _Current = 0
    #: `ENERGEST_SECOND`, for logs that do not show it.
    ticks_per_second: _Positive = 32768
    #: Two AA cells, by assumption.
    battery_mah: _Positive = 2500
    #: How much of that is drawn before the voltage is too low for the mote.
    battery_usable_share: Annotated[float, Field(gt=0, le=1)] = 1
    #: The share of `battery_mah` that alkaline cells lose in a year at room temperature.
    self_discharge_per_year: Annotated[float, Field(ge=0)] = 0.02
    source: str = ""

    @property
    def is_mote(self) -> bool:
        return None not in (self.lpm_ma, self.tx_ma, self.rx_ma)

    @property
    def uj_per_cycle(self) -> float:
        return 1000 * self.volts * self.cpu_ma / self.clock_hz

    def cycles_to_uj(self, cycles: float) -> float:
        return cycles * self.uj_per_cycle

    def mw(self, state: str) -> float:
        """The power of a state, such as `cpu` or `radio_idle`; NaN if unknown."""
        milliamps: float | None = getattr(self, f"{state}_ma")
        if milliamps is None:
            return self.mw("lpm") if state == "deep_lpm" else math.nan
        return self.volts * milliamps


def load_currents(
    override: Path | None = None, recorded: Mapping[str, Any] | None = None
) -> dict[str, Currents]:
    """Currents by target: ours, then those `recorded` with a result, then the user's file."""
    ours = _read(PACKAGE / "currents.toml")
    for name, platform in PLATFORMS.items():
        ours[name]["clock_hz"] = platform.clock_hz
    currents = _apply({}, ours, "currents.toml")
    currents = _apply(currents, recorded or {}, "the currents in run.json")
    return _apply(currents, _read(override), str(override)) if override else currents


def record_currents(currents: Mapping[str, Currents]) -> dict[str, Any]:
    """The `currents` fact of `run.json`, from which a later report prices the same tables."""
    return {name: own.model_dump(exclude_none=True) for name, own in currents.items()}


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes")
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read the currents in {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}") from error
    if (version := tables.pop("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(f"{path} has format {version!r}, and this release reads {FORMAT_VERSION}")
    if not tables:
        raise InputError(f"{path} holds no currents: write a table such as [sky], cpu_ma = 1.8")
    return tables


def _apply(
    currents: dict[str, Currents], tables: Mapping[str, Any], origin: str
) -> dict[str, Currents]:
    merged = dict(currents)
    for typed, table in tables.items():
        name = typed.strip().lower()
        if not isinstance(table, dict):
            raise InputError(f"{origin}: put `{typed}` under a table such as [sky]")
        try:
            values = {one_of("key", key, Currents.model_fields): table[key] for key in table}
            if name in merged:
                changed = f"{', '.join(values)} from {Path(origin).name}. Otherwise: "
                values = {"source": changed + merged[name].source} | values
                values = merged[name].model_dump() | values
            elif "cpu_ma" not in values or "volts" not in values or "clock_hz" not in values:
                raise InputError(
                    f"a new name needs clock_hz, volts and cpu_ma. Known: {', '.join(merged)}"
                )
            merged[name] = Currents.model_validate(
                {"source": f"From {Path(origin).name}."} | values
            )
        except InputError as error:
            raise InputError(f"{origin}: [{typed}]: {error}") from None
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{origin}: [{typed}] {first['loc'][0]}: {first['msg']}") from None
    return merged


def energy_table(times: pd.DataFrame, currents: Currents) -> pd.DataFrame:
    """`times` with each row's energy, whole and by cause. An unknown time gives unknown figures.

    `crypto_s` is part of `cpu_s`, `deep_lpm_s` (optional) is part of `lpm_s`, and radio time
    overlaps both. `total_s` (optional) stands in where `cpu_s` + `lpm_s` is unknown.

    `idle_s` (optional) is the rest of the time that the radio's regulator was on. Without it the
    radio is taken to idle throughout, as under the stock driver, and `total_mj` is a lower bound.
    `flash_writes` (optional) counts the writes to the external flash.
    """
    optional = ["deep_lpm_s", "total_s", "idle_s", "flash_writes"]
    known = times.reindex(columns=[*TIME_COLUMNS, *optional]).astype(float)
    cpu, lpm, tx, rx, crypto = (known[name] for name in TIME_COLUMNS)
    deep = known["deep_lpm_s"].fillna(0)
    total = (cpu + lpm).fillna(known["total_s"])
    elapsed = total.where(total > 0)
    parts = {
        "crypto_mj": crypto * currents.mw("cpu"),
        "other_cpu_mj": (cpu - crypto.fillna(0)) * currents.mw("cpu"),
        "lpm_mj": (lpm - deep) * currents.mw("lpm") + deep * currents.mw("deep_lpm"),
        "tx_mj": tx * currents.mw("tx"),
        "rx_mj": rx * currents.mw("rx"),
    }
    energy = cpu * currents.mw("cpu") + parts["lpm_mj"] + parts["tx_mj"] + parts["rx_mj"]
    silent = (total - tx - rx).clip(lower=0)
    idle = known["idle_s"].fillna(silent) * currents.mw("radio_idle")
    off = (silent - known["idle_s"]).clip(lower=0)
    asleep = off * currents.mw("radio_off") + total * currents.mw("flash_sleep")
    writing = known["flash_writes"] * currents.flash_write_uc * currents.volts / 1000
    standby = asleep.add(writing, fill_value=0)
    all_in = energy + idle.fillna(0) + standby.fillna(0)
    figures = {
        "energy_mj": energy,
        "radio_idle_mj": idle,
        "mean_power_mw": energy / elapsed,
        "duty_cycle": (tx + rx) / elapsed,
        **parts,
        "standby_mj": standby,
        "total_mj": all_in,
        "total_power_mw": all_in / elapsed,
    }
    return times.assign(
        **{name: known[name] for name in TIME_COLUMNS},
        **{name: column.round(9) for name, column in figures.items()},
        total_is_lower_bound=idle.isna() | asleep.isna(),
    )
