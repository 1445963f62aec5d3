"""What a user gets from the include line alone, on Sky and Z1.

MOTECIPHER_TREE names another checkout, to see these tests fail on it.
"""

import os
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from types import SimpleNamespace

import captures
import pytest
import timeline
from Crypto.Cipher import AES
from motecipher.paths import TREE
from motecipher.setup import installation

pytestmark = pytest.mark.cooja
both_motes = pytest.mark.parametrize("target", ["sky", "z1"])

PUBLIC_KEY = bytes(range(0x10, 0x20))
#: Under CSMA, motes 1 and 2 talk, 3 has no key of theirs, and 4 and 5 come late.
NODE, OTHER = {"sky": 1, "z1": 2}, {"sky": 2, "z1": 1}
#: The longest payloads that fit, and some that did without security.
FITS = {"u": 95, "b": 101}
TOO_LONG = {"u": (96, 99, 102, 104), "b": (102, 110)}


@pytest.fixture(scope="module")
def door(tmp_path_factory):
    """A user's copy of the app, with a flasher that keeps what it is given."""
    home = tmp_path_factory.mktemp("door")
    app = shutil.copytree(Path(__file__).with_name("door"), home / "door")
    (tools := home / "bin").mkdir()
    flasher = f'for last; do :; done; case "$*" in *-p*) cp "$last" {home}/flashed;; esac'
    for name, text in {"msp430-bsl": flasher, "sleep": ""}.items():
        (tools / name).write_text(f"#!/bin/sh\n{text}\n")
        (tools / name).chmod(0o755)
    environment = installation.find().environment()
    environment |= {
        "PATH": f"{tools}:{environment['PATH']}",
        "MOTECIPHER_TREE": environment.get("MOTECIPHER_TREE", str(TREE)),
        "XDG_CONFIG_HOME": str(home / "config"),
        "MOTELIST": "true",
        "MOTES": "port",
    }

    def make(target, *words):
        command = ["make", f"-j{os.cpu_count()}", f"TARGET={target}", *words]
        done = subprocess.run(command, cwd=app, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout + done.stderr

    def image(target, *words):
        make(target, "firmware", *words)
        return target, (app / f"build/{target}/door.{target}").read_bytes()

    return SimpleNamespace(home=home, app=app, make=make, image=image)


def observe(images, steps, seconds, folder):
    """Each mote's lines, with the script's notes among them, and the frames that it sent."""
    trace = timeline.run(images, steps, seconds, folder)
    lines, frames = defaultdict(list), defaultdict(list)
    for node, text in re.findall(r"^\d+ ID:(\d+) (.*)", trace.lines().read(), re.M):
        lines[int(node)].append(text)
    for _, node, frame in captures.frames(folder):
        frames[node].append(frame[:-2])
    return SimpleNamespace(lines=lines, frames=frames)


def delivered(lines):
    """How often each payload with a text arrived."""
    return Counter(words[2] for words in map(str.split, lines) if words[0] == "got" and words[2:])


def both(time, *what):
    return [(time, 1, *what), (time + 0.2, 2, *what)]


def replays(time):
    return [(time, 3, "replay", 1, 26, 4), (time + 0.4, 3, "replay", 2, 26, 4)]


@pytest.fixture(scope="module")
def csma(door, tmp_path_factory):
    images = [door.image("sky"), door.image("z1")]
    stranger = door.image("sky", f"KEY_FILE={door.home}/stranger.key")
    lengths = [f"{kind} {n} n{n}{kind}" for kind in FITS for n in (0, FITS[kind], *TOO_LONG[kind])]
    steps = [
        *both(2.0, "type", "b 20 hello"),
        *both(2.4, "type", "u 20 door=OPEN"),
        *replays(3),
        # Mote 1 reboots and is heard at once, though its sequence numbers start again.
        (4.0, 1, "reboot"),
        (5.0, 1, "type", "b 20 back"),
        (5.2, 2, "reboot"),
        *replays(7),
        (8.0, 2, "type", "b 20 back"),
        (8.2, 1, "type", "b 20 again"),
        *both(8.4, "type", "u 20 door=SHUT"),
        *(step for n, line in enumerate(lengths) for step in both(9 + 0.4 * n, "type", line)),
        *((13 + 0.1 * n, 3, "type", "b 20 stranger") for n in range(9)),
        (14.0, 4, "type", "b 20 second"),
        (14.2, 5, "type", "b 20 third"),
        # Formatting erases every sector that Coffee has.
        *both(14.4, "type", "f"),
        # The journal moves twice, and its sector is then nearly full.
        *both(26, "type", "j 12100"),
        *both(56, "reboot"),
        *replays(59),
        *both(60, "type", "c"),
        *both(60.4, "type", "b 20 formatted"),
    ]
    return observe([*images, stranger, *images], steps, 61, tmp_path_factory.mktemp("csma"))


def secured(frames):
    """The nonce, header, ciphertext and MIC of each data frame under CSMA."""
    for frame in frames:
        if frame[0] & 7 == 1:
            end = 26 if frame[1] & 0x0C == 0x0C else 20
            nonce = frame[end - 13 : end - 5][::-1] + frame[end - 4 : end][::-1] + b"\5"
            yield nonce, frame[:end], frame[end:-4], frame[-4:]


def opens(key, nonce, header, ciphertext, mic):
    try:
        AES.new(key, AES.MODE_CCM, nonce, mac_len=4).update(header).decrypt_and_verify(
            ciphertext, mic
        )
    except ValueError:
        return False
    return True


@both_motes
def test_frames_are_standard_ccm_under_a_private_key(csma, door, target):
    frames = list(secured(csma.frames[NODE[target]]))
    assert len(frames) > 8
    assert not any(opens(PUBLIC_KEY, *frame) for frame in frames)
    key = bytes.fromhex((door.home / "config/motecipher/network.key").read_text())
    assert all(opens(key, *frame) for frame in frames)
    assert PUBLIC_KEY not in door.image(target)[1]


@both_motes
def test_a_rebooted_sender_repeats_no_nonce(csma, target):
    nonces = [frame[0] for frame in secured(csma.frames[NODE[target]])]
    assert len(set(nonces)) == len(nonces)


@both_motes
def test_each_message_arrives_once_through_replays_and_reboots(csma, target):
    got = delivered(csma.lines[NODE[target]])
    assert [got[text] for text in ("hello", "door=OPEN", "back", "door=SHUT")] == [1] * 4
    assert "motecipher: refused 1: replay" in csma.lines[NODE[target]]


@both_motes
def test_no_payload_vanishes_in_silence(csma, target):
    own, other = csma.lines[NODE[target]], csma.lines[OTHER[target]]
    for kind, lengths in TOO_LONG.items():
        assert delivered(other)[f"n{FITS[kind]}{kind}"] == 1
        for length in lengths:
            place = own.index(f"motecipher: payload too long: {length} > {FITS[kind]}")
            assert own[place + 1] == f"fatal {length}"
    assert [line.strip() for line in other].count("got 0") == 2


@both_motes
def test_strangers_and_a_full_table_are_refused_aloud_but_briefly(csma, target):
    lines = csma.lines[NODE[target]]
    counts = re.findall(r"refused (\d+): wrong key or cipher", "\n".join(lines))
    assert counts == ["1", "2", "4", "8"]
    assert [delivered(lines)[text] for text in ("stranger", "second", "third")] == [0, 1, 0]
    assert "motecipher: refused 1: peer table full" in lines


@both_motes
def test_coffee_and_the_journal_leave_each_other_alone(csma, target):
    lines = csma.lines[NODE[target]]
    assert {"wrote 4", "filled", "read kept"} <= set(lines)
    assert delivered(lines)["formatted"] == 1


def greetings(time, node, word, command="b"):
    """A broadcast may collide with a beacon."""
    return [(time + 0.4 * n, node, "type", f"{command} 20 {word}{n}") for n in range(3)]


@pytest.fixture(scope="module")
def tsch(door, tmp_path_factory):
    """A coordinator and a member on Sky, the same on Z1, and a mote to replay for each pair."""
    sky, z1 = (door.image(target, "MAKE_MAC=MAKE_MAC_TSCH") for target in ("sky", "z1"))
    steps = []
    for first, replayer, channel in ((1, 5, 20), (3, 6, 25)):
        member = first + 1
        steps += [
            *greetings(4, first, "hello"),
            (6, member, "type", "u 20 door=OPEN"),
            (6.5, member, "type", "u 94 long"),
            (7, member, "type", "u 95 long"),
            (8.5, member, "reboot"),
            *greetings(12, first, "again", "s"),
            (13.5, member, "type", "u 20 door=SHUT"),
            # While its coordinator's power flickers, the member is offered old beacons.
            (15, member, "reboot"),
            *((15 + 0.37 * n, first, "reboot") for n in range(6)),
            *((15.5 + n / 4, replayer, "replay", first, channel, 2) for n in range(5)),
            *greetings(20, first, "back"),
            (22, member, "type", "u 20 door=AJAR"),
        ]
    replayer = door.image("sky", f"KEY_FILE={door.home}/stranger.key")
    images = [sky, sky, z1, z1, replayer, replayer]
    return observe(images, steps, 24, tmp_path_factory.mktemp("tsch"))


@pytest.mark.parametrize("coordinator", [1, 3], ids=["sky", "z1"])
def test_tsch_never_lives_through_a_slot_twice(tsch, coordinator):
    for node in (coordinator, coordinator + 1):
        # The slot number follows the header of the beacon's synchronisation element.
        beacons = [frame for frame in tsch.frames[node] if frame[0] & 7 == 0]
        slots = [int.from_bytes(b.split(b"\x06\x1a", 1)[1][:5], "little") for b in beacons]
        assert len(slots) > 5
        assert slots == sorted(set(slots))
    assert "motecipher: refused 1: replay" in tsch.lines[coordinator + 1]


@pytest.mark.parametrize("coordinator", [1, 3], ids=["sky", "z1"])
def test_tsch_delivers_once_through_reboots(tsch, coordinator):
    member = tsch.lines[coordinator + 1]
    assert set(delivered(member).values()) == {1}
    assert {text[:-1] for text in delivered(member)} == {"hello", "again", "back"}
    assert delivered(tsch.lines[coordinator]) == Counter(
        ["door=OPEN", "long", "door=SHUT", "door=AJAR"]
    )
    assert {"motecipher: payload too long: 95 > 94", "fatal 95"} <= set(member)


@pytest.mark.parametrize("coordinator", [1, 3], ids=["sky", "z1"])
def test_a_slot_that_comes_while_a_frame_is_queued_leaks_nothing(tsch, coordinator):
    assert not any(b"again" in frame for frame in tsch.frames[coordinator])


def test_payloads_that_look_like_information_elements_are_secret_and_arrive(door, tmp_path):
    # A time correction, the same with the end of the list, and the start of payload elements.
    payloads = [b"\x02\x0fAB", b"\x02\x0fCD\x80\x3fEF", b"\x00\x3fGHIJK"]
    steps = []
    for n, payload in enumerate(payloads):
        steps += [(4 + n, 1, "type", f"h {payload.hex()}"), (4.2 + n, 1, "type", "p")]
    image = door.image("sky", "MAKE_MAC=MAKE_MAC_TSCH")
    seen = observe([image, image], steps, 8, tmp_path)

    assert [p for p in payloads if any(p[:4] in frame for frame in seen.frames[1])] == []
    lengths = [int(line.split()[1]) for line in seen.lines[2] if line.startswith("got ")]
    assert lengths == [len(payload) for payload in payloads]


@both_motes
def test_what_is_flashed_was_built_by_this_command(door, target):
    def upload(*words):
        output = door.make(target, "door.upload", *words)
        records = (door.home / "flashed").read_text().split()
        return bytes.fromhex("".join(record[9:-2] for record in records)), output

    # As if from before the include line was added.
    (door.app / "door.ihex").write_text(":00000001FF\n")
    assert b"aes128" in upload()[0]
    assert b"speck128-128" in upload("CIPHER=speck128-128")[0]

    for key in (bytes(range(0x40, 0x50)), bytes(range(0x80, 0x90))):
        (door.home / "own.key").write_text(key.hex())
        image, output = upload(f"KEY_FILE={door.home}/own.key")
        assert key in image
        (name,) = re.findall(r"motecipher: uploading aes128 fast, (key \w{8})\n", output)
        assert f"boot check passed, {name}".encode() in image


def test_an_edit_to_the_configuration_reaches_every_object(door):
    door.image("sky")
    (door.app / "project-conf.h").touch()
    plan = door.make("sky", "--dry-run", "firmware")
    assert "/process.c" in plan
    assert "/packetbuf.c" in plan
