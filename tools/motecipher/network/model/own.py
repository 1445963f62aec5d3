"""A simulation of the user's own apps, which only Cooja can run."""

import hashlib
import math
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from motecipher.errors import InputError
from motecipher.network.model.faults import MAX_SECONDS
from motecipher.network.model.motes import App, Medium, Mote
from motecipher.network.model.packets import Patterns
from motecipher.network.model.scenario import Scenario
from motecipher.paths import TREE

DEFAULT_DURATION = 60
#: From a mote's reset until Energest runs, with room to spare.
BOOT_SECONDS = 2


def key_of_seed(seed: int) -> bytes:
    """The network key of a simulation, which is no secret."""
    return hashlib.sha256(f"motecipher test key {seed}".encode()).digest()[:16]


def checked_warm_up(seconds: float | None) -> float:
    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise InputError(f"the warm-up must be 0 to {MAX_SECONDS:,} s, not {seconds:g}")
    return seconds or 0.0


def _recorded(app: App) -> dict[str, object]:
    """A shipped example has the same name on every machine."""
    if app.folder and app.folder.is_relative_to(TREE / "apps"):
        app = replace(app, folder=app.folder.relative_to(TREE))
    return asdict(app)


@dataclass(frozen=True)
class OwnSimulation:
    #: The file, which Cooja gets as it is but for its firmware, plugins, loss and seed.
    xml: bytes = field(repr=False)
    #: For each of the file's mote types.
    apps: tuple[App, ...]
    #: By node id.
    motes: tuple[Mote, ...]
    medium: Medium
    start_delay: float
    seed: int
    #: Simulated seconds that are measured, and the least before them.
    duration: int = DEFAULT_DURATION
    warm_up: float = 0.0
    patterns: Patterns | None = None

    @property
    def window(self) -> tuple[float, float]:
        """The simulated time over which every mote is measured. All have booted by then."""
        start = max(self.warm_up, math.ceil(self.start_delay) + BOOT_SECONDS)
        return start, start + self.duration

    @property
    def target(self) -> str:
        return ",".join(sorted({app.target for app in self.apps}))

    def with_options(
        self,
        period: int | None = None,
        epochs: int | None = None,
        loss: float | None = None,
        duration: int | None = None,
        seed: int | None = None,
        edge_loss: float | None = None,
        readings: Path | None = None,
        field: str | None = None,
        scheme: str | None = None,
        mic: int | None = None,
    ) -> Self:
        """A copy with the options that are not None."""
        if scheme is not None or mic is not None:
            raise InputError("--scheme and --mic are for scenarios, not for your own app")
        if period is not None or epochs is not None:
            raise InputError("your own app has no --period or --epochs: give a --duration")
        if readings is not None or field is not None:
            raise InputError("your own app takes its own readings: --readings is for scenarios")
        if duration is not None and not 1 <= duration <= MAX_SECONDS:
            raise InputError(f"the duration must be 1 to {MAX_SECONDS:,} s, not {duration}")
        return replace(
            self,
            duration=duration or self.duration,
            medium=self.medium.with_loss(loss).with_edge_loss(edge_loss),
            seed=self.seed if seed is None else seed,
        )

    def record(self) -> dict[str, object]:
        """For `run.json`."""
        return {
            "apps": [_recorded(app) for app in self.apps],
            "positions": {mote.node: mote.position for mote in self.motes},
            "deviations": {m.node: m.deviation for m in self.motes if m.deviation != 1},
            "medium": self.medium.record(),
            "start_delay": self.start_delay,
            "seed": self.seed,
        } | ({"patterns": asdict(self.patterns)} if self.patterns else {})


#: What a simulation file may hold.
Subject = Scenario | OwnSimulation


def with_measures(subject: Subject, warm_up: float | None, patterns: Patterns | None) -> Subject:
    if isinstance(subject, OwnSimulation):
        return replace(subject, warm_up=checked_warm_up(warm_up), patterns=patterns)
    if warm_up is not None or patterns:
        raise InputError("--warm-up, --sent and --received are for your own apps")
    return subject
