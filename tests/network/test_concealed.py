"""The host's side of the concealed scheme, and what a relay gets to see."""

import re
import struct
import subprocess
from dataclasses import dataclass, replace

import captures
import pytest
from Crypto.Cipher import AES
from firmware_on_host import SANITIZED, build
from motecipher.errors import InputError
from motecipher.network import provision
from motecipher.network.engines.builtin.engine import Builtin
from motecipher.network.model import records
from motecipher.network.model.choice import choose
from motecipher.network.model.faults import Fault
from motecipher.network.model.layout import line
from motecipher.network.model.scenario import Scenario
from motecipher.network.trace import motelog
from motecipher.network.trace.files import LOG, Trace
from motecipher.network.unmask import unmask

LINE = Scenario(line(4, 1), period=2, epochs=6, scheme="concealed")
ENGINE = Builtin()


def simulate(scenario, folder):
    ENGINE.job(scenario, choose(), 1).run(folder, lambda _: None)
    Trace(folder).check_verdict()
    with Trace(folder).lines() as lines:
        return motelog.parse(lines)


def reports(folder, scenario):
    """The sender, epoch and scheme's bytes of each REPORT, as its parent decrypts it."""

    def ccm(key, source, number, last):
        return AES.new(key, AES.MODE_CCM, struct.pack(">H6xIB", source, number, last), mac_len=8)

    for _, _, frame in captures.frames(folder):
        to, source, level, counter = struct.unpack_from("<HHBI", frame, 5)
        if key := scenario.keys.get((to, source)):
            traffic = ccm(key, source, counter >> 16, 0xFF).encrypt(bytes(16))
            message = ccm(traffic, source, counter, level).decrypt(frame[14:-10])[4:]
            if message and message[0] >= 16:
                yield source, int.from_bytes(message[1:5]), message[5:]


@pytest.mark.parametrize(("scheme", "shown"), [("hop", True), ("concealed", False)])
def test_no_frame_that_a_relay_decrypts_holds_a_reading(tmp_path, scheme, shown):
    leaf = simulate(scenario := replace(LINE, scheme=scheme), tmp_path)[4].readings
    values = dict(zip(leaf.epochs, leaf.values, strict=True))
    seen = [
        any(form in body for form in (struct.pack(">h", v), struct.pack(">H", v + 2**15)))
        for source, epoch, body in reports(tmp_path, scenario)
        if source == 4
        for v in [values[epoch]]
    ]
    assert len(seen) >= 6 and set(seen) == {shown}


def test_retries_and_reboots_send_one_ciphertext_for_an_epoch(tmp_path):
    faults = tuple(Fault("reboot", 4, time) for time in range(20, 100, 13))
    scenario = replace(LINE, faults=faults, epochs=20).with_options(loss=0.3)
    simulate(scenario, tmp_path)
    sent = [(epoch, body) for source, epoch, body in reports(tmp_path, scenario) if source == 4]
    assert len(sent) > 1.5 * len(set(sent)) > 30
    assert len(set(sent)) == len(dict(sent))


def test_no_epoch_is_taken_twice_whatever_a_parent_names_and_wherever_the_power_fails():
    program = build(["gcc", *SANITIZED], ["used-epochs-cuts.c"])
    taken, cuts = map(int, subprocess.check_output([program]).split())
    assert taken > 3000 and cuts > 50


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    """Secret keys, the aggregator's bare serial output under them, and the true sums."""
    folder = tmp_path_factory.mktemp("deployed")
    provision.make(LINE, folder / "keys")

    @dataclass(frozen=True)
    class Keyed(Scenario):
        @property
        def directions(self):
            stored = provision.stored(folder / "keys")
            host_keys = {node: records.place_in(own).own_key for node, own in stored.items()}
            host_keys[records.EVERYONE] = records.place_in(stored[1]).common_key
            made = records.make_records(self.schedules, self.keys, 2, host_keys)
            # The flag for test readings, since the built-in engine has no sensor.
            flagged = (bytes([own[0], own[1] | 2]) + own[2:-4] for own in made.values())
            loading = [records.commands(records.sealed(body)) for body in flagged]
            return replace(super().directions, records=dict(enumerate(loading, 1)))

    motes = simulate(Keyed(LINE.layout, period=2, epochs=3, scheme="concealed"), folder)
    lines = re.findall(r"ID:1 (.*)", (folder / LOG).read_text())
    sums = [sum(mote.readings.values[row] for mote in motes.values()) for row in range(4)]
    return folder / "keys", "\r\n".join(lines) + "\r\n", sums


def unmasked(deployed, folder, edit=lambda text: text, cipher="aes128", aggregator=1):
    (folder / "serial.txt").write_text(edit(deployed[1]))
    return unmask(folder / "serial.txt", deployed[0], cipher, aggregator)


def test_the_host_unmasks_a_real_aggregators_output(deployed, tmp_path):
    table = unmasked(deployed, tmp_path)
    assert table["sum"].tolist() == deployed[2]
    assert table["mean"].tolist() == pytest.approx([total / 400 for total in deployed[2]])
    assert not unmasked(deployed, tmp_path, cipher="speck64-128")["accepted"].any()
    with pytest.raises(InputError, match="mote 2 is no aggregator"):
        unmasked(deployed, tmp_path, aggregator=2)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"(epoch 4097 .* 0f) (\d+)", lambda m: f"{m[1]} {int(m[2]) ^ 1}"),
        (r"(epoch 4097 .* 0f \d+) (\d+)", lambda m: f"{m[1]} {int(m[2]) ^ 1 << 39}"),
        (r"(epoch 4097 .*) 0f", r"\1 07"),
        (r"(epoch 4097 .*) 0f", r"\1 1f"),
        (r"(epoch 4097 .*) 0f .*\d", r"\1 00 0 0 0"),
        (r"(epoch 4096 .*\n)((?s:.*))epoch 4097 .*\n", r"\1\2\1"),
    ],
    ids=["sum", "squares", "fewer motes", "an unknown mote", "no mote", "a recording"],
)
def test_a_tap_on_the_serial_line_is_noticed(deployed, tmp_path, old, new):
    table = unmasked(deployed, tmp_path, lambda text: re.sub(old, new, text))
    assert table["accepted"].tolist() == [True, False, True, True]
    assert table["sum"].isna().tolist() == [False, True, False, False]


@pytest.mark.parametrize(
    ("options", "cipher", "message"),
    [
        ({"scheme": "concealed"}, "speck48-96", "too narrow to conceal"),
        ({"mic": 16}, "speck64-128", "no MIC of 16 bytes"),
        ({"mic": 6}, "aes128", "Valid: 4, 8, 16"),
        ({"scheme": "tree"}, "aes128", "Valid: hop, forward, concealed"),
    ],
)
def test_what_a_cipher_cannot_serve_is_refused(options, cipher, message):
    with pytest.raises(InputError, match=message):
        Scenario(line(2, 1), **options).check_choice(choose(cipher))
