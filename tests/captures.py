"""The frames of a trace, read without the product's own readers."""

import struct


def frames(folder):
    """Each frame's start in microseconds, its sender and its bytes, with the FCS."""
    data, at = (folder / "radio.pcap").read_bytes(), 24
    for (sender,) in struct.iter_unpack("<H", (folder / "radio.senders").read_bytes()):
        seconds, micros, length, _ = struct.unpack_from("<4I", data, at)
        at += 16 + length
        yield 10**6 * seconds + micros, sender, data[at - length : at]
    assert at == len(data)
