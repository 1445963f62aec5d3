"""A user's own simulation and log: conversion, build commands, patterns and the window."""

import math

import motecipher
import pandas as pd
import pytest
from motecipher.energy import load_currents
from motecipher.errors import InputError, MotecipherError
from motecipher.network.engines.cooja import compose, scenario_file
from motecipher.network.model.choice import choose_typed
from motecipher.network.model.own import with_measures
from motecipher.network.model.packets import patterns
from motecipher.network.trace import motelog, own_app
from motecipher.network.trace.addresses import Addresses
from motecipher.paths import TREE
from motecipher.sweeps import plan

COOJA = "org.contikios.cooja"
NATIVE = f"{COOJA}.contikimote.ContikiMoteType"
SKY = f"{COOJA}.mspmote.SkyMoteType"
SOURCE = "<source>[CONFIG_DIR]/app.c</source>"


def mote(node, more="", kind="a"):
    return (
        f"<mote><interface_config>{COOJA}.interfaces.Position<x>{node}</x><y>0</y>"
        f"</interface_config><interface_config>{COOJA}.contikimote.interfaces.ContikiMoteID"
        f"<id>{node}</id></interface_config>{more}"
        + f"<motetype_identifier>{kind}</motetype_identifier>" * bool(kind)
        + "</mote>"
    )


@pytest.fixture
def write(tmp_path):
    (tmp_path / "Makefile").touch()
    (tmp_path / "app.c").touch()

    def simulation(java=SKY, build=SOURCE, rest=None, delay=1):
        (file := tmp_path / "own.csc").write_text(
            f"<simconf><simulation><motedelay_us>{delay}000000</motedelay_us>"
            f"<radiomedium>{COOJA}.radiomediums.UDGM</radiomedium>"
            f"<motetype>{java}<identifier>a</identifier>{build}</motetype>"
            f"{mote(1) + mote(2) if rest is None else rest}</simulation></simconf>"
        )
        return file

    return simulation


def radio(bitrate):
    return f"<interface_config>x.ContikiRadio<bitrate>{bitrate}</bitrate></interface_config>"


@pytest.mark.parametrize("nested", [False, True])
def test_cooja_motes_are_converted_and_the_file_is_not(write, nested):
    build = f"{SOURCE}<commands>make app.cooja TARGET=cooja DEFINES=A=1</commands>"
    build += "<moteinterface>x.ContikiVib</moteinterface>"
    motes = "".join(mote(node, radio(250.0), "" if nested else "a") for node in (1, 7))
    file = write(NATIVE, build + motes * nested, "" if nested else motes)
    before = file.read_bytes()
    with pytest.raises(InputError, match="--mote"):
        scenario_file.load(file)
    own = scenario_file.load(file, "Z1")
    assert [(m.node, m.app.target, m.position[0]) for m in own.motes] == [
        (1, "z1", 1),
        (7, "z1", 7),
    ]
    assert own.apps[0].variables == ("DEFINES=A=1",)
    assert b".Contiki" not in own.xml and own.xml.count(b"MspMoteID<id>") == 2
    assert own.xml.rindex(b"<moteinterface>") < own.xml.index(b"<mote>")
    assert file.read_bytes() == before


def test_what_an_emulated_mote_cannot_have_is_refused(write):
    with pytest.raises(InputError, match="ContikiRadio"):
        scenario_file.load(write(NATIVE, rest=mote(1, radio(50))), "sky")


def test_disturbers_stay_and_unused_types_go(write):
    rest = f"<motetype>{COOJA}.motes.DisturberMoteType<identifier>n</identifier></motetype>"
    rest += f"<motetype>{NATIVE}<identifier>unused</identifier></motetype>"
    own = scenario_file.load(write(rest=rest + mote(1) + mote(2, kind="n")))
    assert [each.node for each in own.motes] == [1]
    job = compose.headless(own.xml, ["image"], "", own.medium)
    assert b"Disturber" in job and b"unused" not in job and job.count(b"<firmware>") == 1


@pytest.mark.parametrize("image", ["app.sky", "build/sky/app.sky"])
def test_the_source_is_found_beside_the_firmware(write, tmp_path, image):
    file = write(build=f"<firmware>[CONFIG_DIR]/{image}</firmware>")
    (app,) = scenario_file.load(file).apps
    assert (app.name, app.folder) == ("app", tmp_path)
    (tmp_path / "app.c").unlink()
    with pytest.raises(InputError, match=r"<source>\[CONFIG_DIR\]/PATH/app.c</source>"):
        scenario_file.load(file)


@pytest.mark.parametrize("option", ["-C ..", "-C..", "--directory=..", "-C [CONFIG_DIR]"])
def test_make_is_followed_to_its_folder(write, tmp_path, option):
    build = f"<source>motes/app.c</source><commands>make {option} app.sky A=1</commands>"
    (app,) = scenario_file.load(write(build=build)).apps
    assert (app.folder, app.variables) == (tmp_path, ("A=1",))


@pytest.mark.parametrize("command", ["make -f Other app.sky", "cd .. ; make app.sky"])
def test_a_command_that_cannot_be_followed_is_refused(write, command):
    with pytest.raises(InputError, match=r"own\.csc:1: "):
        scenario_file.load(write(build=f"{SOURCE}<commands>{command}</commands>"))


def test_the_window_opens_once_all_have_booted_and_warmed_up(write):
    own = scenario_file.load(write(delay=10)).with_options(duration=4)
    assert own.window == with_measures(own, 3, None).window == (12, 16)
    assert with_measures(own, 30, None).window == (30, 34)
    for bad in (-1, math.nan):
        with pytest.raises(InputError, match="warm-up"):
            with_measures(own, bad, None)


def heard(*more, times=(3, 13)):
    """A mote that always listens, is awake for a quarter of the time and writes once a second."""
    lines = []
    for time in times:
        totals = (8192 * time, 24576 * time, 0, 0, 32768 * time, 0)
        memory = b"".join(total.to_bytes(8, "little") for total in totals).hex()
        lines.append(f"{time}000000 ID:1 script: energest {memory}\n")
        lines.append(f"{time}000000 ID:1 script: writes {time}\n")
    lines += [f"14000000 ID:1 {line}\n" for line in more]
    return motelog.parse(lines, own_app=True)[1]


def test_a_mote_that_was_read_only_once_has_no_figures(write):
    own = scenario_file.load(write(rest=mote(1))).with_options(duration=10)
    with pytest.raises(MotecipherError, match="mote 1: the log lacks its times"):
        own_app.examine(own, None, None, {1: heard(times=[3])}, load_currents())


def test_the_total_has_the_journal_and_losses_are_named(write):
    own = scenario_file.load(write(rest=mote(1))).with_options(duration=10)
    said = "script: stack -12", "script: slot 35004", "motecipher: refused 4: peer table full"
    found = own_app.examine(own, None, None, {1: heard(*said)}, load_currents())
    (row,) = found.tables["energy"].itertuples()
    # The CPU awake and asleep, listening, and ten writes of 21 uC, at 3 V.
    assert row.total_mj == pytest.approx(3 * (2.5 * 1.95 + 7.5 * 0.0026 + 10 * 18.8 + 0.21))
    assert row.total_is_lower_bound
    assert (found.facts["stack_free_bytes"], found.facts["tsch_slot_ms"]) == (-12, 35)
    assert ["12 bytes into" in found.notes[0], "CONF_PEERS" in found.notes[1]] == [True, True]


def test_a_plan_takes_the_measures_and_a_plain_row(write, tmp_path):
    write(NATIVE)
    keys = 'ciphers = "aes128"\nsecurity = ["plain", "on"]\nmote = "z1"\nwarm_up = 9\nsent = "swap"'
    (file := tmp_path / "plan.toml").write_text(f'{keys}\ncsc = "own.csc"')
    _, runs = plan.read(file)
    assert [(run.choice.label, run.choice.variables["SECURITY"]) for run in runs] == [
        ("plain", "plain"),
        ("aes128", "on"),
    ]
    own = runs[0].subject
    assert (own.target, own.window, own.patterns) == ("z1", (9, 69), patterns("swap", None))
    file.write_text(f"{keys}\n[[linear]]\nnodes = 3\nrange = 1")
    with pytest.raises(InputError, match="your own apps"):
        plan.read(file)


def test_plain_is_refused_with_a_cipher_and_for_a_scenario(tmp_path):
    with pytest.raises(InputError, match="cannot run aes128"):
        choose_typed("aes128", None, "plain")
    with pytest.raises(InputError, match="your own apps"):
        motecipher.run(TREE / "simulations/linear7_2_sky.csc", out=tmp_path, security="plain")


LOG = """\
1000000 ID:2 out 0
1100000 ID:1 in 0 from 2
10000000 ID:2 out 1
10000500 ID:3 out 1
10020000 ID:1 in 1 from 2
10100500 ID:1 in 001 from 3
10500000 ID:1 in 1 from 2
20000000 ID:2 out 2
30000000 ID:2 out 1
30060000 ID:1 in 1 from 2
38000000 ID:3 out 2
40000000 ID:1 bye
"""
OWN = {"sent": r"out (\d+)", "received": r"in (\d+) from (?P<from>\d+)"}


@pytest.fixture
def read(tmp_path):
    def tables(text, **options):
        (tmp_path / "own.log").write_text(text)
        return motecipher.read(tmp_path / "own.log", **options)

    return tables


def test_delivery_latency_and_duplicates_by_mote(read):
    motes = read(LOG, **OWN, warm_up=5)["delivery"].set_index("node")
    counts = motes[["sent", "delivered", "duplicates"]]
    assert counts.values.tolist() == [[0, 0, 0], [3, 2, 1], [1, 1, 0]]
    figures = motes.loc[2, ["delivery", "latency_s", "latency_median_s", "latency_p95_s"]]
    assert figures.tolist() == pytest.approx([2 / 3, 0.04, 0.04, 0.058], abs=1e-6)
    assert math.isnan(motes.loc[1, "delivery"])


def test_report_gives_the_network_and_reads_back(cli, tmp_path):
    (log := tmp_path / "own.log").write_text(LOG)
    cli(
        "report", log, "--sent", OWN["sent"], "--received", OWN["received"], "--out", tmp_path / "a"
    )
    cli("report", tmp_path / "a", "--out", tmp_path / "b")
    page = (tmp_path / "b/report.md").read_text()
    assert "from 0 to 35 s" in page and "microseconds" in page
    row = next(line for line in page.splitlines() if " 80 " in line)
    assert [cell.strip() for cell in row.split("|")[1:6]] == ["5", "4", "80", "1", "0.07"]
    assert pd.read_csv(tmp_path / "b/packets.csv")["receivers"].tolist() == [1, 1, 1, 0, 1]


@pytest.mark.parametrize(
    "stamps", [("1000\t", "1250\t", "9000\t"), ("00:01.000\t", "00:01.250\t", "00:09.000\t")]
)
def test_the_windows_time_stamps(read, stamps):
    lines = "ID:2\tout 1\n", "ID:1\tin 1 from 2\n", "ID:1\tbye\n"
    text = "".join(map("".join, zip(stamps, lines, strict=True)))
    assert read(text, **OWN)["packets"]["latency_s"].tolist() == [0.25]


@pytest.mark.parametrize(
    ("preset", "sent", "received", "latency"),
    [
        (
            "rpl-udp",
            "Sending request 4 to fd00::1",
            "Received request 'hello 4' from fd00::c30c:0:0:2",
            1,
        ),
        ("nullnet", "Sending 4 to (NULL LL addr)", "Received 4 from 0202.0200.0274.1200", 1),
        ("swap", "sent hello 4", "received hello from 2 #4", 1),
        (
            "6tisch",
            "{asn 00.1f link 0} uc-1-5 tx LL-0002->",
            "{asn 00.1f link 0} uc-1-5 rx LL-0002->",
            math.nan,
        ),
    ],
)
def test_presets(read, preset, sent, received, latency):
    text = f"1000000 ID:2 {sent}\n2000000 ID:1 {received}\n9000000 ID:1 bye\n"
    (packet,) = read(text, sent=preset)["packets"].itertuples()
    assert (packet.node, packet.receivers) == (2, 1)
    assert packet.latency_s == pytest.approx(latency, nan_ok=True)


def test_a_printed_address_outweighs_coojas():
    addresses = Addresses()
    addresses.hear("m3-7", "[info: main ] link-layer address: 0212.4b00.0a0b.0c0d")
    texts = ["fe80::12:4b00:a0b:c0d", "fd00::c30c:0:0:7", "fd00::212:740c:c:c0c", "7"]
    owners = addresses.owners(texts, ["m3-7", "12"])
    assert [*map(owners.get, texts)] == ["m3-7", None, "12", "m3-7"]


def test_an_unknown_sender_is_warned_of(read):
    assert "in 1 from 9" in read(LOG.replace("001 from 3", "1 from 9"), **OWN)["notes"]["note"][0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sent": "out (", "received": "x(.)"}, "not a regular expression"),
        ({"sent": "rpl_udp"}, "preset: rpl-udp"),
        ({"sent": r"out (\d+)"}, "give both"),
        (OWN | {"received": r"in (\d+) from (\d+)"}, "equally many"),
        (OWN | {"received": r"in (\d+)"}, "both send a packet 1"),
        (OWN | {"sent": r"nothing (\d+)"}, "No line fits"),
        ({"warm_up": 5}, "needs --sent"),
    ],
)
def test_patterns_that_would_mislead_are_refused(read, options, message):
    with pytest.raises(InputError, match=message):
        read(LOG, **options)
