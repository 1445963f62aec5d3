"""What each kind of report says before its first section."""

import json

import motecipher
import pandas as pd
import pytest
from motecipher.report import write_report

pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.fixture
def opening(tmp_path):
    def read(*sources):
        write_report(sources, tmp_path / "out")
        return (tmp_path / "out/report.md").read_text().partition("\n## ")[0]

    return read


@pytest.fixture
def run(tmp_path, make_folder):
    """Two motes for 100 s at `mw` each. Only their CPUs draw: 1 mA at 1 V."""
    idle = dict.fromkeys(["lpm_ma", "radio_idle_ma", "radio_off_ma", "flash_sleep_ma"], 1e-12)

    def make(name, mw=0.5, results=((2, True, 0),), motes=2, tables=(), **facts):
        cpu_s = pd.Series([0.5, 1.5] * (motes // 2)) * 100 * mw
        energy = pd.DataFrame({"node": range(1, motes + 1), "cpu_s": cpu_s, "lpm_s": 100 - cpu_s})
        epochs = pd.DataFrame(results, columns=["count", "correct", "sum"])
        epochs = epochs.assign(epoch=epochs.index, round=epochs.index + 1, aggregator=1, alive=2)
        tables = {
            "energy": energy.assign(tx_s=0, rx_s=0, idle_s=0, crypto_s=cpu_s / 10),
            "epochs": epochs.assign(period_s=10, min=None, max=None),
            **dict(tables),
        }
        facts = {"target": "sky", "cipher": "aes128", "period_s": 10, "loss": 0, "seed": 1} | facts
        currents = {"sky": {"volts": 1, "cpu_ma": 1, **idle}}
        return make_folder(tmp_path / name, "run", tables, currents=currents, **facts)

    return make


def test_a_good_run_says_so_with_its_costs(opening, run):
    sizes = {"rom_bytes": 30_000, "ram_bytes": 5000, "rom_over_none_bytes": 1234}
    text = opening(run("one", tables={"sizes": pd.DataFrame([sizes])}))
    assert text.startswith("# Run of aes128 on sky: one\n\n**1 of 1 measured epoch was exact")
    assert "Conditions: aes128, 2 motes, sky, loss 0, every 10 s, Cooja, seed 1." in text
    assert "**100 mJ**, 2 motes over 100 s, at a mean of 0.5 mW each" in text
    assert "**10 mJ**, 10% of that total" in text
    assert "First battery to end: **mote 2**" in text and "days at 0.75 mW" in text
    assert "The cipher's ROM: **1,234 B**" in text and "The firmware's RAM: **5,000 B**" in text


def test_a_failed_run_keeps_incomplete_wrong_and_refused_epochs_apart(opening, run, tmp_path):
    results = [(1, True, 5)] * 3 + [(1, False, 5), (2, False, 5), (2, False, None)]
    text = opening(run("bad", results=results, frames_checked=9))
    assert "**0 of 6 measured epochs were exact: 3 incomplete" in text
    assert "2 wrong, 1 refused by the host" in text and "decrypted" not in text
    assert 'class="verdict failed"' in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("speck", "said"),
    [
        ({1: 0.40}, "It takes two seeds of each"),
        # Differences of 0.1 and 0.11; t is 12.706 for one degree of freedom.
        ({1: 0.40, 2: 0.49}, "support that: over 2 paired seeds the difference is 0.105 ± 0.064"),
        ({1: 0.30, 2: 0.59}, "The seeds do not support that"),
        ({3: 0.40, 4: 0.49}, "do not support that: over 2 and 2 seeds"),
    ],
)
def test_a_comparison_names_ciphers_and_weighs_the_seeds(opening, run, speck, said):
    runs = [run(f"a{seed}", mw, seed=seed) for seed, mw in {1: 0.5, 2: 0.6}.items()]
    runs += [run(f"b{seed}", mw, seed=seed, cipher="speck") for seed, mw in speck.items()]
    text = opening(*runs)
    share = 100 * (1 - sum(speck.values()) / len(speck) / 0.55)
    assert f"**speck draws {share:.1f}% less than aes128" in text and said in text


def test_runs_that_differ_in_several_ways_are_not_ranked(opening, run, tmp_path):
    text = opening(run("grid", 0.03, motes=20), run("line", 0.5, cipher="speck", loss=0.5))
    assert "differ in cipher, layout and loss, so no difference in power can be put" in text
    assert "less than" not in text and "speck, 2 motes, loss 0.5: **0.5 mW**" in text
    assert "They differ in cipher, layout and loss" in (tmp_path / "out/report.md").read_text()


def outcomes(tmp_path):
    table = (tmp_path / "out/report.md").read_text().partition("Each attack")[2].split("\n\n")[1]
    return {row.split(" | ")[0][2:]: row[:-2].split(" | ")[-1] for row in table.splitlines()[2:]}


def test_each_attack_has_its_own_outcome(opening, run, tmp_path):
    attacks = pd.DataFrame({"attack": ["replay", "forge", "tamper"], "sent": [3, 2, 0]})
    rejections = pd.DataFrame({"node": 1, "cause": ["replay", "address"], "count": [3, 30]})
    tables = {"attacks": attacks.assign(node=3, victim=1), "rejections": rejections}
    text = opening(run("attacked", results=[(2, False, 5)], tables=tables))
    assert "**Attacks made results wrong: forge.**" in text
    said = outcomes(tmp_path)
    assert said["replay"].startswith("Rejected: 3 of 3")
    assert said["forge"].endswith("as mic. False reports were accepted: 1 wrong epoch.")
    assert said["tamper"] == "Never sent, so not tested."


def test_a_run_puts_each_wrong_epoch_down_to_the_attack_that_struck_then(tmp_path):
    scenario = tmp_path / "line.csc"
    motecipher.scenario("linear", nodes=4, range=1, epochs=9, attack=["all"], out=scenario)
    found = {}
    for security in ("on", "off"):
        tables = motecipher.run(scenario, out=tmp_path / "out", engine="builtin", security=security)
        attacks = found[security] = tables["attacks"].set_index("attack")
        assert attacks["wrong_epochs"].sum() == (~tables["epochs"]["correct"]).sum()
        accepted = [name for name, said in outcomes(tmp_path).items() if "ACCEPTED" in said]
        assert accepted == [*attacks.index[attacks["wrong_epochs"] > 0]]
    assert "unsecured" in accepted and "replay" not in accepted
    assert (found["on"]["struck_epochs"] > 0).all() and not found["on"]["wrong_epochs"].any()


def test_a_captured_mote_is_put_in_words(opening, run):
    held = {"node": 2, "attack": "captured", "sent": 0, "readings_learned": 12, "moved_epochs": 1}
    text = opening(run("held", results=[(2, False, 5)], tables={"attacks": pd.DataFrame([held])}))
    assert "Holding mote 2, the adversary learned 12 readings of other motes and made" in text
    assert "1 measured epoch wrong" in text and "Attacks made" not in text


def test_a_sweep_of_one_seed_promises_no_interval(opening, make_folder, tmp_path):
    runs = pd.DataFrame({"cipher": ["a", "b", "c"], "mean_power_mw": [2, 1, None]}).assign(
        scenario="line", mote="sky", seed=1, period_s=10, loss=0, energy_mj=600, epochs=4
    )
    runs = runs.assign(exact_epochs=3, problem=[None, None, "timed out"], shortest_battery_days=9)
    text = opening(make_folder(tmp_path / "sweep", "sweep", {"sweep": runs}))
    assert "**2 of 3 runs finished, and 1 FAILED. 6 of their 8 measured epochs were" in text
    assert "b draws 50% less than a" in text and "**9 days**, of the mote that dies first" in text
    assert "95%" not in (tmp_path / "out/report.md").read_text()


@pytest.mark.parametrize(("slots", "ranked"), [([35, 35], True), ([24.8, 32.6], False)])
def test_ciphers_are_ranked_only_at_one_slot_length(opening, make_folder, tmp_path, slots, ranked):
    runs = pd.DataFrame({"cipher": ["a", "b"], "mean_power_mw": [2, 1], "tsch_slot_ms": slots})
    runs = runs.assign(scenario="tsch", mote="z1", seed=1, period_s=None, energy_mj=600)
    text = opening(make_folder(tmp_path / "sweep", "sweep", {"sweep": runs}))
    assert ("b draws 50% less than a" in text, "slots differ" in text) == (ranked, not ranked)


def test_a_sweep_of_an_own_app_speaks_of_packets(opening, make_folder, tmp_path):
    runs = pd.DataFrame({"cipher": ["plain", "a", "b"], "security": ["plain", "on", "on"]})
    runs = runs.assign(scenario="rpl", mote="z1", seed=1, period_s=None, energy_mj=600, sent=9)
    folder = make_folder(
        tmp_path / "sweep", "sweep", {"sweep": runs.assign(mean_power_mw=[1, 2, 3])}
    )
    manifest = json.loads((folder / "run.json").read_text()) | {"settings": ["security"]}
    (folder / "run.json").write_text(json.dumps(manifest))
    assert "\nplain draws least, 50% less than a:" in opening(folder)
    text = (tmp_path / "out/report.md").read_text()
    assert "packets that reached any mote" in text and "epoch" not in text


def test_a_benchmark_names_the_fastest_cipher_that_is_fit_for_use(opening, bench_folder, tmp_path):
    text = opening(bench_folder(tmp_path / "bench"))
    assert "quick fast secures a 48-byte frame fastest on sky: 900 cycles" in text
    assert "Least ROM on sky: **lean ref**" in text and "toy" not in text
    assert "1 of 4 measurements gave no figure" in text


def test_method_shows_no_python(opening, make_folder, tmp_path):
    plan = {"linear": [{"nodes": 5, "range": 2}], "gaps": None, "quick": True}
    audit = pd.DataFrame(columns=["sender", "frames", "unsecured", "public_key", "reused_nonces"])
    folder = make_folder(tmp_path / "audit", "audit", {"audit": audit.assign(replays=0)})
    manifest = (folder / "run.json").read_text()
    options = f'"options": {json.dumps(plan)}'
    (folder / "run.json").write_text(manifest.replace('"options": {}', options))
    assert "nothing to judge" in opening(folder)
    text = (tmp_path / "out/report.md").read_text()
    assert "| Linear | nodes 5, range 2 |\n| Quick | yes |" in text
