"""Measuring users' own apps: Contiki-NG's stock examples, and apps that must get no figure."""

import json
import re
import shutil

import pandas as pd
import pytest
from motecipher.paths import TREE

pytestmark = pytest.mark.cooja
SWAP = TREE / "apps/swap"


@pytest.fixture
def stock(found, tmp_path):
    """A user's copy of an example, with the include line."""

    def copy(example):
        folder = shutil.copytree(found.contiki / "examples" / example, tmp_path / "app")
        theirs = "include $(CONTIKI)/Makefile.include"
        text = (folder / "Makefile").read_text()
        (folder / "Makefile").write_text(
            text.replace(theirs, f"include {TREE}/Makefile.include\n{theirs}")
        )
        return folder

    return copy


@pytest.fixture
def ours(tmp_path):
    """A copy of one of our apps, with more C in it."""

    def copy(app, more):
        folder = shutil.copytree(SWAP, tmp_path / "swap", ignore=shutil.ignore_patterns("build"))
        makefile, source = folder / app / "Makefile", folder / app / f"{app}.c"
        makefile.write_text(makefile.read_text().replace("../../..", str(TREE)))
        source.write_text(source.read_text() + more)
        return folder / app / f"{app}.csc"

    return copy


@pytest.mark.parametrize(
    ("example", "simulation", "options"),
    [
        ("rpl-udp", "rpl-udp-sky.csc", "--sent rpl-udp --duration 50"),
        ("nullnet", "nullnet-unicast.csc", "--sent nullnet --duration 20 --mote z1"),
        ("6tisch/simple-node", "rpl-tsch-cooja.csc", "--sent 6tisch --duration 60 --mote z1"),
    ],
)
def test_a_stock_example_runs_and_its_frames_decrypt(
    cli, found, stock, tmp_path, example, simulation, options
):
    if "4." in found.contiki_version and example != "nullnet":
        pytest.skip(f"before Contiki-NG v5.0, stock {example} does not fit with AES: docs/swap.md")
    out = tmp_path / "out"
    done = cli("run", stock(example) / simulation, *options.split(), "--out", out)
    facts = json.loads((out / "run.json").read_text())
    assert facts["frames_checked"] > 0 and facts["delivered"] > 0 and facts["notes"] == []
    assert ("so this run has IMPL=small" in done.stderr) == (example == "rpl-udp")


def test_an_image_that_overflows_gets_advice_that_holds(build, found, stock):
    app, named = stock("rpl-udp"), {"CONTIKI": found.contiki, "CONTIKI_PROJECT": "udp-client"}
    advice = build(app, fails=True, IMPL="fast", **named)
    assert re.search(r"does not fit sky: it overflows its flash by \d+ bytes", advice)
    offers = re.findall(r"motecipher:   (.*) fits, in (\d+) bytes of flash", advice)
    assert [options for options, _ in offers] == ["IMPL=small", "CIPHER=speck64-128 IMPL=fast"]
    assert all(int(size) <= 49_120 + 32 for _, size in offers)


def test_slots_can_be_made_equal_and_their_busy_waits_count(cli, tmp_path):
    text = (SWAP / "nullnet-tsch/nullnet-tsch.csc").read_text()
    text = text.replace("[CONFIG_DIR]", str(SWAP / "nullnet-tsch"))
    file = tmp_path / "equal.csc"
    file.write_text(re.sub("TARGET=", r"DEFINES=MOTECIPHER_CONF_TSCH_SLOT_US=40000 \g<0>", text))
    for security in ("plain", "on"):
        out = tmp_path / security
        cli("run", file, "--security", security, "--duration", 10, "--out", out)
        assert json.loads((out / "run.json").read_text())["tsch_slot_ms"] == 40
        # The coordinator never scans, and TSCH polls its radio for as long as that is on.
        first = pd.read_csv(out / "energy.csv").iloc[0]
        assert first.cpu_s > first.rx_s + first.tx_s
        assert (first.flash_writes > 0) == (security == "on")
    done = cli("run", file, "--cipher", "speck64-128", "--impl", "ref", "--out", out, status=1)
    assert "TOO SLOW for slots of at most 40000 us" in done.stderr


def test_times_do_not_come_from_energests_totals(cli, ours, tmp_path):
    # A flush that interrupts a switch of states does this by chance.
    torn = """
    #include "sys/energest.h"
    void __wrap_energest_flush(void)
    {
      energest_total_time[ENERGEST_TYPE_TRANSMIT] += 0xffff;
    }
    """
    file, out = ours("nullnet-csma", torn), tmp_path / "out"
    wrap = "LDFLAGS=-Wl,--wrap=energest_flush TARGET="
    file.write_text(file.read_text().replace("TARGET=", wrap))
    cli("run", file, "--duration", 10, "--out", out)
    for row in pd.read_csv(out / "energy.csv").itertuples():
        assert 0 < row.tx_s < 0.1 and 0 < row.crypto_s < row.cpu_s < 2
        assert [row.cpu_s + row.lpm_s, row.tx_s + row.rx_s] == pytest.approx([10, 10], abs=0.001)


def test_a_stack_that_runs_into_the_variables_fails_the_run(cli, ours, tmp_path):
    # Only the stack pointer goes too far, so the mote lives on as if nothing had happened.
    greedy = """
    void __real_energest_init(void);
    void __wrap_energest_init(void)
    {
      __asm__ volatile("sub #8000, r1\\n add #8000, r1");
      __real_energest_init();
    }
    """
    file = ours("nullnet-csma", greedy)
    file.write_text(file.read_text().replace("TARGET=", "LDFLAGS=-Wl,--wrap=energest_init TARGET="))
    done = cli("run", file, "--out", tmp_path / "out", status=1)
    assert re.search(r"its stack ran \d+ bytes into its variables", done.stderr)
    assert not (tmp_path / "out/energy.csv").exists()
