"""A trace: what an engine recorded. It stays in files, since it may hold millions of frames."""

import os
import re
import struct
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import numpy as np

from motecipher.errors import MachineFailure, MotecipherError

#: `MICROSECONDS ID:NODE TEXT` for each serial line. The engine's own texts start with `script:`.
LOG = "COOJA.testlog"
#: Every frame sent, with its FCS, by the time at which it started.
PCAP = "radio.pcap"
#: For each of those frames, the node that really sent it, as two little-endian bytes.
SENDERS = "radio.senders"
FILES = (LOG, PCAP, SENDERS)

_LINKTYPE_IEEE802_15_4_WITHFCS = 195
_PCAP_HEAD, _FRAME_HEAD = 24, 16
_TAIL_BYTES = 1 << 20
_FAILED = re.compile(r"^\d+ ID:(\d+) script: failed (.*)", re.MULTILINE)
_SENT = re.compile(r"^Frames sent: (\d+)$", re.MULTILINE)
_EXPLANATIONS = {
    r"unfit (\d+) 0": "no period fits this cipher on this layout",
    r"unfit (\d+) (\d+)": r"a period of \1 s is too short: this cipher needs --period \2",
    r"motecipher: (\S+) \S+ boot check FAILED.*": r"\1 failed its boot check",
    r"motecipher: (.*; staying off the air)": r"\1",
    r"stack (\d+)": r"its stack ran \1 bytes into its variables. Choose another IMPL or cipher, or "
    "lower QUEUEBUF_CONF_NUM, NBR_TABLE_CONF_MAX_NEIGHBORS or MOTECIPHER_CONF_PEERS",
    r"slow \d+ \d+": "it is too slow for its aggregator's schedule",
}


@dataclass(frozen=True)
class Trace:
    folder: Path

    def lines(self) -> TextIO:
        return (self.folder / LOG).open(encoding="utf-8", errors="replace")

    def _tail(self) -> str:
        with (self.folder / LOG).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            return file.read().decode(errors="replace")

    @property
    def complete(self) -> bool:
        """Whether the engine came to a verdict, good or bad."""
        tail = self._tail()
        return "\nTEST OK\n" in tail or bool(_FAILED.search(tail))

    def check_verdict(self) -> None:
        """Raise with the cause unless the run came to the end that its directions set."""
        if failed := _FAILED.search(self._tail()):
            node, reason = failed.groups()
            for pattern, explanation in _EXPLANATIONS.items():
                if match := re.fullmatch(pattern, reason):
                    raise MotecipherError(f"mote {node}: {match.expand(explanation)}")
            raise MotecipherError(f"mote {node}: {reason}")
        if not self.complete:
            raise MotecipherError("the simulation's log ends before the run does")

    def check_capture(self) -> None:
        """Raise unless the capture holds every frame that the engine counted."""
        captured = (self.folder / SENDERS).stat().st_size // 2
        if (sent := _SENT.search(self._tail())) and captured != int(sent[1]):
            raise MachineFailure(
                f"the capture is cut off: it holds {captured:,} of the {int(sent[1]):,} frames "
                "that were sent. Is the disk of the temporary folder full?"
            )

    def frames_sent(self) -> list[int]:
        """Indexed by node id."""
        counts = np.zeros(1 << 16, np.int64)
        with (self.folder / SENDERS).open("rb") as file:
            while chunk := file.read(1 << 20):
                counts += np.bincount(np.frombuffer(chunk, "<u2"), minlength=len(counts))
        return list(counts.tolist())

    def frame_lengths(self) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Some frames at a time: their starts in seconds, their senders and their lengths."""
        with (self.folder / PCAP).open("rb") as pcap, (self.folder / SENDERS).open("rb") as senders:
            pcap.seek(_PCAP_HEAD)
            data = b""
            while more := pcap.read(1 << 20):
                data += more
                places, place, last = [], 0, len(data) - _FRAME_HEAD
                while place <= last and (end := place + _FRAME_HEAD + data[place + 8]) <= len(data):
                    places.append(place)
                    place = end
                nodes = np.frombuffer(senders.read(2 * len(places)), "<u2")
                columns = np.array(places[: len(nodes)], int)[:, None] + np.arange(12)
                seconds, micros, lengths = np.frombuffer(data, np.uint8)[columns].view("<u4").T
                yield seconds + micros / 1e6, nodes, lengths
                data = data[place:]

    def frames_from(self, nodes: Container[int]) -> Iterator[tuple[int, bytes]]:
        """The sender and the bytes of each frame that one of these nodes sent."""
        with (self.folder / PCAP).open("rb") as pcap, (self.folder / SENDERS).open("rb") as senders:
            pcap.seek(_PCAP_HEAD)
            while head := pcap.read(_FRAME_HEAD):
                node, frame = int.from_bytes(senders.read(2), "little"), pcap.read(head[8])
                if node in nodes:
                    yield node, frame

    def write_frames(self, frames: Iterable[tuple[int, int, bytes]]) -> None:
        """Each is its start in microseconds, its sender and its bytes."""
        with (self.folder / PCAP).open("wb") as pcap, (self.folder / SENDERS).open("wb") as senders:
            head = 0xA1B2C3D4, 2, 4, 0, 0, 127, _LINKTYPE_IEEE802_15_4_WITHFCS
            pcap.write(struct.pack("<IHHiIII", *head))
            for start, sender, data in frames:
                pcap.write(struct.pack("<4I", *divmod(start, 10**6), len(data), len(data)) + data)
                senders.write(sender.to_bytes(2, "little"))
