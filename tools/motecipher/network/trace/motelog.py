"""What each mote said in a log of our firmware (docs/protocol.md) and of our scripts."""

import re
import struct
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from motecipher.errors import InputError
from motecipher.logs import NAMELESS, physics
from motecipher.logs.lines import Text
from motecipher.logs.openings import Openings
from motecipher.logs.reader import MAX_MOTES, quoted
from motecipher.network.model.layout import MAX_CLUSTER
from motecipher.network.model.records import TICKS_PER_SECOND
from motecipher.network.trace.series import STATES, Epochs, Readings, Samples
from motecipher.network.trace.statistics import ABSENT, STATISTICS

FORMAT_VERSION = 2
_BOOTED = "boot check passed", "unencrypted"
CAUSES = (
    *("address", "malformed", "stranger", "level", "replay"),
    *("mic", "stale", "unused", "overlap"),
)
#: The first of `energest_total_time`: CPU, LPM, deep LPM, transmit, listen and our own type.
_ENERGEST = struct.Struct("<6Q")
ENERGEST_BYTES = _ENERGEST.size
#: A simulation stamps a line this soon after the mote has read its totals.
_SIMULATED_SLACK_SECONDS = 0.1
#: Later stamps are a wall clock's.
_UNIX_SECONDS = 1e9
_BOOT = re.compile(r"(?<![a-z])boot (\d+) \S+ \S+ \S+ (?:on|off)[^\w\n]*$", re.MULTILINE)
_NOT_THE_APP = "motecipher:", "script:"
#: What testbeds and spreadsheets put after a message.
_CLOSING = "\0\t \"',;|"


@dataclass
class Mote:
    #: The cipher and implementation of its boot check.
    build: tuple[str, str] | None = None
    #: How often it has passed that check, which any app does at each boot.
    checks: int = 0
    target: str | None = None
    boots: int = 0
    #: Of the log's format.
    version: int = 1
    late_frames: int = 0
    rank: int | None = None
    channel: int | None = None
    joined: float | None = None
    died: float | None = None
    needed_period: int | None = None
    readings: Readings = field(default_factory=Readings)
    #: The epochs in which it had no reading to give.
    gaps: "array[int]" = field(default_factory=lambda: array("I"))
    #: Its scheme, and the bytes of its MIC.
    scheme: tuple[str, int] | None = None
    epochs: Epochs = field(default_factory=Epochs)
    samples: Samples = field(default_factory=lambda: Samples(_SIMULATED_SLACK_SECONDS))
    rejected: Counter[str] = field(default_factory=Counter)
    #: An attacker's frames by mode.
    sent: dict[str, int] = field(default_factory=dict)
    #: When it sent them.
    strikes: dict[str, "array[float]"] = field(default_factory=dict)
    #: The bytes that its stack leaves if its deepest interrupt comes at the worst moment.
    stack_free: int | None = None
    tsch_slot_us: int = 0
    #: The journal's writes so far, beside each of the script's samples.
    writes: list[int] = field(default_factory=list)
    #: What else the swap has said, each line once.
    remarks: dict[str, None] = field(default_factory=dict)
    #: The time of its last line.
    latest: float = 0.0
    #: How many of its lines were damaged or repeated, and the first.
    skipped: int = 0
    first_skipped: str = ""
    #: As last logged.
    _late: int = 0
    _rejected: Sequence[int] = (0,) * len(CAUSES)

    def hear(self, time: float, words: list[str]) -> bool:
        """Whether the line is of a known kind. Raises, and changes nothing, if it is garbled."""
        match words:
            # The lines of every epoch come first.
            case ["reading", epoch, value]:
                self.readings.add(time, int(epoch), int(value))
            case ["script:", "radio", on]:
                self.samples.track(time, int(on))
            case ["energy", epoch, *numbers]:
                totals = list(map(int, numbers))
                if self.version < 2:
                    totals += 0, 0
                if len(totals) != STATES or len(epoch) > 10:
                    raise ValueError("the line is cut short, or has run into another")
                self.samples.add(time, int(epoch), totals)
            case ["epoch", *rest]:
                self._hear_result(time, rest)
            case ["gap", epoch]:
                self.gaps.extend(array("I", [int(epoch)]))
            case ["scheme", name, mic]:
                self.scheme = name, _numbers([mic])[0]
            case ["rejected", *numbers] if len(numbers) == len(CAUSES):
                counts = _numbers(numbers)
                for cause, now, before in zip(CAUSES, counts, self._rejected, strict=True):
                    self.rejected[cause] += now - before
                self._rejected = counts
            case ["motecipher:", cipher, impl, *verdict] if " ".join(verdict).startswith(_BOOTED):
                self.build = cipher, impl.removesuffix(":")
                self.checks += 1
            case ["motecipher:", *remark]:
                self.remarks[" ".join(remark)] = None
            case ["boot", version, *build]:
                if int(version) > FORMAT_VERSION:
                    raise InputError(f"the log has format {version[:20]}: upgrade motecipher")
                _, _, self.target, _ = build
                self.boots += 1
                self.version, self._late = int(version), 0
                self.samples.has_idle = self.version > 1
                self.samples.restart(time)
            case ["keyed", _, rank, _, _, channel]:
                self.rank, self.channel = _numbers([rank, channel])
                self._rejected = (0,) * len(CAUSES)
            case ["schedule", _, needed, _, _]:
                (self.needed_period,) = _numbers([needed])
                self.joined = self.joined or time
            case ["join", _, _, _]:
                self.joined = self.joined or time
            case ["late", total]:
                (late,) = _numbers([total])
                self.late_frames += late - self._late * (late >= self._late)
                self._late = late
            case ["sent", mode, total]:
                (self.sent[mode],) = _numbers([total])
                self.strikes.setdefault(mode, array("d")).append(time)
            case ["script:", "energest", memory] if len(memory) == 2 * ENERGEST_BYTES:
                cpu, lpm, deep, tx, rx, crypto = _ENERGEST.unpack(bytes.fromhex(memory))
                self.samples.add(time, 0, (cpu, lpm + deep, tx, rx, crypto, 0, 0), 1 << 64)
            case ["script:", "writes", count]:
                self.writes += _numbers([count])
            case ["script:", "stack", free]:
                (self.stack_free,) = _numbers([free])
            case ["script:", "slot", micros]:
                (self.tsch_slot_us,) = _numbers([micros])
            case ["script:", "die"]:
                self.died = time
            case _:
                return False
        return True

    def skip(self, line: str) -> None:
        self.skipped, self.first_skipped = self.skipped + 1, self.first_skipped or quoted(line)

    def _hear_result(self, time: float, words: list[str]) -> None:
        head, first, bitmap, more = _numbers(words[:3]), words[3:6], "".join(words[6:7]), words[7:]
        masked = first == ["-"] * 3
        wanted = 3 if masked else len(STATISTICS) - 3 if self.version > 1 else 0
        if not 0 < len(bitmap) <= MAX_CLUSTER // 4 or len(more) != wanted:
            raise ValueError("the line is cut short, or has run into another")
        wide = array("q", map(int, more))
        given = [] if masked else [*_numbers(first), *wide]
        numbers = [*head, *given, *[ABSENT] * (len(STATISTICS) - len(given))]
        self.epochs.add(time, numbers, int.from_bytes(bytes.fromhex(bitmap), "little"))
        if masked:
            self.epochs.masked.extend(wide)

    def faults(self) -> Iterator[str]:
        """What is wrong with its lines, taken by themselves."""
        if self.skipped:
            yield f"damaged or repeated lines are skipped ({self.skipped:,}): {self.first_skipped}"
        if refused := self.samples.refused:
            yield (
                f"its totals at {self.samples.first_refused:.3f} s cannot follow from those before "
                "in that time, so a line is damaged or a reboot is missing from the log"
                + f" ({refused:,} such lines)"
                * (refused > 1)
            )
        if (last := self.samples.last).time:
            totals = dict(zip(("cpu", "lpm", "tx", "rx"), last.ticks, strict=False))
            yield from physics.findings(self.samples.ledger, totals, TICKS_PER_SECOND, 1)


def _numbers(words: Iterable[str]) -> Sequence[int]:
    """No mote prints more than 32 bits, and so no sum of these overflows."""
    numbers = [*map(int, words)]
    if max(map(abs, numbers)) >> 32:
        raise ValueError("no mote logs such a number")
    return numbers


def is_ours(text: Text) -> bool:
    return bool(_BOOT.search(text.head))


def parse(lines: Iterable[str], own_app: bool = False) -> dict[int, Mote]:
    """Motes by node id. Of a user's `own_app`, only the boot check and the script are heard."""
    text = lines if isinstance(lines, Text) else Text(lines)
    clock = _Clock(text.openings, "" if own_app else text.head)
    motes = _Motes(text, clock, own_app)
    usual, origin, rate = motes.usual, clock.origin, clock.rate
    number = 0
    for piece in text:
        *whole, last = piece.split("\n")
        # A line with no end may have lost digits, which only those of `energy` would show.
        if "energy " in last:
            whole.append(last)
        for number, line in enumerate(whole, number + 1):  # noqa: B020
            # Most lines are plain, and need none of the care.
            try:
                stamp, name, *words = line.split()
                if mote := usual.get(name):
                    time = (int(stamp) - origin) / rate
                    if mote.latest <= time < _UNIX_SECONDS and mote.hear(time, words):
                        mote.latest = time
                        continue
            except (ValueError, OverflowError):
                pass
            motes.hear(line, number)
    if not motes and is_ours(text):
        raise InputError(f"each mote's lines need their time and their mote, but {NAMELESS}")
    return dict(sorted(motes.by_node.items()))


class _Motes(dict[str, Mote]):
    """By the name that lines give them, such as `3` or `m3-3`."""

    def __init__(self, text: Text, clock: "_Clock", own_app: bool) -> None:
        self.by_node: dict[int, Mote] = {}
        #: By the second of two words that open their lines, which spares most lines the pattern.
        self.usual: dict[str, Mote] = {}
        #: The last line of each that was too early, and the time that it failed to reach.
        self._backwards: dict[str, tuple[int, float]] = {}
        self._openings, self._clock, self._own_app = text.openings, clock, own_app
        # A mote whose `boot` line is lost has the others' firmware.
        self._version = int(boot[1][:9]) if (boot := _BOOT.search(text.head)) else 1

    def hear(self, line: str, number: int) -> None:
        if not (opening := self._openings.match(line)):
            return
        stamp, name = self._openings.fields(opening)
        time, words = self._clock.seconds(stamp), line[opening.end() :].rstrip(_CLOSING).split()
        if not (name and words) or time is None or (self._own_app and words[0] not in _NOT_THE_APP):
            return
        mote = self[name]
        if time < mote.latest:
            # One such line has lost a digit of its stamp.
            first, latest = self._backwards.get(name, (number, -1))
            if latest == mote.latest:
                raise InputError(
                    f"time runs backwards at line {first}: save each run in its own file"
                )
            self._backwards[name] = number, mote.latest
            return mote.skip(line)
        mote.latest = time
        if not self._own_app and opening[0].split() in ([stamp, name], [stamp, f"id:{name}"]):
            self.usual[opening[0].split()[1]] = mote
        try:
            mote.hear(time, words)
        except (ValueError, OverflowError):
            # A reboot may cut a line short, and the next one is then joined to it.
            if "motecipher:" not in line:
                mote.skip(line)

    def __missing__(self, name: str) -> Mote:
        digits = re.search(r"\d{1,9}$", name)
        if not digits or int(digits[0]) in self.by_node:
            raise InputError(f"`{quoted(name)}` does not end in a number that is this mote's alone")
        if len(self) == MAX_MOTES:
            raise InputError(f"it names more than {MAX_MOTES:,} motes")
        mote = Mote(version=self._version, samples=Samples(self._clock.slack))
        mote.samples.has_idle = self._version > 1
        self[name] = self.by_node[int(digits[0])] = mote
        return mote


class _Clock:
    """Time stamps as seconds. The first totals show whether they count those, or parts of one."""

    def __init__(self, openings: Openings, head: str) -> None:
        self._time = openings.time
        booted: dict[str, float] = {}
        measured: list[float] = []
        first, tabs = None, False
        for found in re.finditer(r"(?<![a-z])(?:boot |energy \d+ (\d{1,10}) (\d{1,10}) )", head):
            line = head[head.rfind("\n", 0, found.start()) + 1 : found.start()]
            stamp, name = openings.read(line, len(line))
            if stamp is None or len(measured) > 20:
                continue
            first, tabs = stamp if first is None else first, "\t" in line
            if not found[1]:
                booted[name] = stamp
            elif name in booted and (ticks := int(found[1]) + int(found[2])):
                measured.append((stamp - booted.pop(name)) * TICKS_PER_SECOND / ticks)
        rates = openings.rates
        # Cooja's window saves tabs and milliseconds, and our scripts blanks and microseconds.
        self.rate = physics.likeliest_rate(measured, rates) or min(1e3 if tabs else 1e6, max(rates))
        on_wall = (first or 0) / self.rate > _UNIX_SECONDS
        self.origin = (first or 0) if on_wall else 0
        simulated = not on_wall and (self.rate > 1 or bool((first or 0) % 1))
        self.slack = _SIMULATED_SLACK_SECONDS if simulated else physics.SLACK_SECONDS

    def seconds(self, stamp: str) -> float | None:
        time = self._time(stamp)
        if time is None or (seconds := (time - self.origin) / self.rate) >= _UNIX_SECONDS:
            return None
        return max(0.0, seconds)
