"""The committed run of grid20_sky, read as an outsider with the keys would read it."""

import csv
import re
import struct
import subprocess

import captures
import pytest
from Crypto.Cipher import AES
from manual import ROOT
from motecipher import catalog
from motecipher.energy import load_currents
from motecipher.errors import MotecipherError
from motecipher.network.engines.cooja import scenario_file
from motecipher.network.model.choice import choose
from motecipher.network.trace import analysis, frames
from motecipher.network.trace.files import LOG, PCAP, SENDERS, Trace
from motecipher.results import write_csv

RUN = ROOT / "results/grid20_sky"
SCENARIO = ROOT / "simulations/grid20_sky.csc"


def table(name):
    return list(csv.DictReader((RUN / name).read_text().splitlines()))


def packets():
    """Microseconds and bytes."""
    return ((start, frame) for start, _, frame in captures.frames(RUN))


def link_keys():
    """By (sender, receiver), from the records that the scenario's script types into the motes."""
    keys = {}
    for lines in re.findall(r'"begin",(.*?)"commit"', SCENARIO.read_text(), re.S):
        record = bytes.fromhex("".join(re.findall(r"data (\w+)", lines)))
        for peer, key in struct.iter_unpack(">H5x16s", record[11:-37]):
            keys[int.from_bytes(record[2:4]), peer] = key
    return keys


def open_frame(frame, keys):
    """Destination and message, by docs/protocol.md and PyCryptodome alone."""
    destination, source, level, counter = struct.unpack_from("<HHBI", frame, 5)

    def ccm(key, number, last):
        return AES.new(key, AES.MODE_CCM, struct.pack(">H6xIB", source, number, last), mac_len=8)

    traffic_key = ccm(keys[source, destination], counter >> 16, 0xFF).encrypt(bytes(16))
    cipher = ccm(traffic_key, counter, level).update(frame[:14])
    return destination, cipher.decrypt_and_verify(frame[14:-10], frame[-10:-2])[4:]


def test_pycryptodome_reproduces_every_epoch_from_the_capture():
    # The aggregator's own reading is never on the air.
    own = re.findall(r"ID:1 reading (\d+) (-?\d+)", (RUN / "COOJA.testlog").read_text())
    parts = {int(epoch): {(int(value),) * 3 + (1,)} for epoch, value in own}
    keys = link_keys()
    for destination, message in (open_frame(frame, keys) for _, frame in packets()):
        if destination == 1 and message[:1] >= b"\x10":
            epoch, *figures = struct.unpack_from(">xIihh", message)
            parts[epoch].add((*figures, int.from_bytes(message[18:], "little")))
    rows = table("epochs.csv")
    assert len(rows) > 5
    for row in rows:
        sums, least, most, bitmaps = zip(*parts[int(row["epoch"])], strict=True)
        heard = sum(bitmaps).bit_count(), sum(sums), min(least), max(most)
        assert heard == tuple(int(row[name]) for name in ("count", "sum", "min", "max"))


def test_without_its_own_links_key_no_frame_opens_or_shows_its_epoch():
    keys = link_keys()
    epochs = [struct.pack(">I", int(row["epoch"])) for row in table("epochs.csv")]
    for _, frame in packets():
        assert not any(epoch in frame[14:] for epoch in epochs)
        with pytest.raises(ValueError, match="MAC check failed"):
            open_frame(frame, dict.fromkeys(keys, bytes(16)))


def test_tshark_shows_every_frame_as_secured(needs):
    fields = "wpan.frame_type", "wpan.security", "wpan.aux_sec.sec_level", "wpan.fcs_ok"
    command = [needs("tshark"), "-r", RUN / "radio.pcap", "-Tfields", *(f"-e{f}" for f in fields)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert len(lines) == sum(int(row["frames_sent"]) for row in table("nodes.csv"))
    assert {line.replace("True", "1") for line in lines} == {"0x0001\t1\t0x06\t1"}


def test_energest_agrees_with_powertracker_and_the_radio_sleeps():
    rows = table("radio.csv")
    assert len(rows) == 20
    for row in rows:
        assert float(row["energest_on_s"]) == pytest.approx(
            float(row["powertracker_on_s"]), rel=0.1
        )
        assert float(row["duty_cycle"]) <= 0.0025


@pytest.fixture
def trace(tmp_path):
    (tmp_path / LOG).write_text((RUN / LOG).read_text())
    Trace(tmp_path).write_frames((time, frame[7], frame) for time, frame in packets())
    return Trace(tmp_path)


def examine(trace):
    return analysis.examine(scenario_file.load(SCENARIO), choose(), trace, load_currents())


def test_the_committed_tables_follow_from_the_committed_trace(trace):
    found = examine(trace)
    assert (trace.folder / PCAP).read_bytes() == (RUN / PCAP).read_bytes()
    assert found.facts["frames_checked"] == len(list(packets()))
    assert found.tables["epochs"].query("measured")["exact"].tolist() == [True] * 5
    for name, rows in found.tables.items():
        committed = (RUN / f"{name}.csv").read_text()
        write_csv(rows[committed.split("\n")[0].split(",")], trace.folder / "table.csv")
        assert (trace.folder / "table.csv").read_text() == committed


@pytest.mark.parametrize(
    ("pattern", "new", "message"),
    [
        (r"(ID:9 reading \d+) \S+", r"\1 32000", "does not match the readings"),
        (r"(ID:9 motecipher:) aes128", r"\1 none", "mote 9 did not pass the boot check"),
    ],
)
def test_a_log_that_proves_nothing_fails_the_run(trace, pattern, new, message):
    (trace.folder / LOG).write_text(re.sub(pattern, new, (RUN / LOG).read_text(), count=1))
    with pytest.raises(MotecipherError, match=message):
        examine(trace)


def test_the_host_check_catches_each_altered_byte_a_repeat_and_another_cipher(trace):
    (time, first), keys = next(packets()), scenario_file.load(SCENARIO).keys

    def check(*sent, cipher="aes128"):
        trace.write_frames((time, *frame) for frame in sent)
        return frames.check(trace, keys, catalog.find(cipher))

    assert check((1, first), (99, b"an attacker's")) == 1
    for at in range(len(first) - 2):
        altered = bytes(byte ^ 0x40 * (n == at) for n, byte in enumerate(first))
        with pytest.raises(MotecipherError, match="no figure of this run can be trusted"):
            check((1, altered))
    for sent, message in {
        ((1, first), (1, first)): "mote 1 sent at .* does not advance its counter",
        ((2, first),): "mote 2 sent at .* is not on one of its links",
        ((1, first[:23]),): "too short",
    }.items():
        with pytest.raises(MotecipherError, match=message):
            check(*sent)
    with pytest.raises(MotecipherError, match="does not decrypt with speck128-128"):
        check((1, first), cipher="speck128-128")


@pytest.mark.parametrize(("name", "cut"), [(PCAP, 1), (SENDERS, 2)])
def test_no_frame_goes_unchecked_because_a_file_is_cut_off(trace, name, cut):
    (trace.folder / name).write_bytes((trace.folder / name).read_bytes()[:-cut])
    with pytest.raises(MotecipherError, match="cut off"):
        examine(trace)
