"""Delivery, latency, traffic and lifetime, worked out again from a run's raw files."""

import json
from statistics import mean

import captures
import motecipher
import numpy as np
import pandas as pd
import pytest
from motecipher.energy import load_currents
from motecipher.network import run
from motecipher.network.model import options
from motecipher.network.model.choice import choose
from motecipher.network.model.layout import line
from motecipher.network.trace import outcome
from motecipher.network.trace.files import Trace
from motecipher.network.trace.series import Readings
from motecipher.report import sweeps, trends
from motecipher.report.document import Figure, Table
from motecipher.report.inputs import load
from motecipher.sweeps.runner import sweep


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Mote 4's death cuts two motes off, and an attacker sends frames that are not ours."""
    out = tmp_path_factory.mktemp("run")
    scenario = options.build(line(6, 1), loss=0.2, epochs=12, die="4@150", attack="forge")
    run.run(scenario, choose("speck64-128"), out, engine="builtin")
    return out


def test_a_runs_figures_follow_from_its_log_and_its_frames(folder):
    facts = json.loads((folder / "run.json").read_text())
    epochs = pd.read_csv(folder / "epochs.csv")
    measured = epochs[epochs["measured"]]
    assert facts["delivery"] == pytest.approx(measured["count"].sum() / measured["alive"].sum())
    assert measured.iloc[-1][["count", "alive"]].tolist() == [3, 5]

    taken, ages = {}, []
    for time, node, *words in (
        w for w in map(str.split, (folder / "COOJA.testlog").open()) if len(w) > 3
    ):
        if words[0] == "reading":
            taken[int(node[3:]), int(words[1])] = int(time) / 1e6
    for row in measured.fillna({"missing": ""}).itertuples():
        missing = [int(float(node)) for node in str(row.missing).split()]
        counted = [n for n in range(1, 7) if n not in missing and (n, row.epoch) in taken]
        assert len(counted) == row.count
        ages += [row.time_s - taken[node, row.epoch] for node in counted]
    assert facts["latency_s"] == pytest.approx(mean(ages), abs=0.002)
    assert facts["max_latency_s"] == pytest.approx(max(ages), abs=0.002)

    start, end = epochs["time_s"][measured.index[0] - 1], measured["time_s"].max()
    heard = [*captures.frames(folder)]
    sent = sum(6 + len(frame) for at, node, frame in heard if node != 7 and start < at / 1e6 <= end)
    assert any(node == 7 for _, node, _ in heard)
    assert facts["air_bytes"] == sent
    assert facts["air_bytes_per_epoch"] == pytest.approx(sent / len(measured))

    energy, sky = pd.read_csv(folder / "energy.csv"), load_currents()["sky"]
    asleep = sky.volts * (sky.lpm_ma + sky.radio_off_ma + sky.flash_sleep_ma)
    awake = energy["total_mj"].sum() - asleep * (energy["cpu_s"] + energy["lpm_s"]).sum()
    assert facts["active_mj_per_epoch"] == pytest.approx(awake / len(measured))
    headline = motecipher.read(folder)["networks"].iloc[0]
    assert {name: headline[name] for name in outcome.FIGURES} == pytest.approx(
        {name: facts[name] for name in outcome.FIGURES}
    )


def test_the_motes_of_a_dead_aggregator_still_owe_readings():
    epochs = pd.DataFrame(
        {"aggregator": [1, 1, 1, 3], "round": [1, 2, 3, 1], "time_s": [10, 20, 30, 10]}
    ).assign(count=[2, 2, 2, 3], alive=[2, 2, 2, 3])
    nodes = pd.DataFrame({"aggregator": [1, 1, 3, 3, 3], "died_s": [None, None, 15, None, 25]})
    assert outcome.delivery(epochs, nodes) == 9 / (9 + 2 + 1)


def test_a_readings_age_survives_jumps_repeats_and_fifty_days():
    readings, late = Readings(), 2**32 / 1000 - 1
    for time, epoch in (1, 7), (2, 8), (3, 8), (late, 4096):
        readings.add(time, epoch, -epoch)
    epochs = np.array([7, 8, 9, 4096])
    ages = readings.ages(epochs, np.array([5, 5, 5, late + 3]))
    assert ages == pytest.approx([4, 2, np.nan, 3], nan_ok=True)
    assert readings.at(epochs) == pytest.approx([-7, -8, np.nan, -4096], nan_ok=True)


def test_a_capture_is_read_whole_across_its_pieces(tmp_path):
    frames = [(n * 1000, n % 9, bytes(n % 128)) for n in range(30_000)]
    (trace := Trace(tmp_path)).write_frames(frames)
    pieces = list(trace.frame_lengths())
    _, senders, lengths = map(np.concatenate, zip(*pieces, strict=True))
    assert len(pieces) > 1
    assert [*zip(senders, lengths, strict=True)] == [(node, len(data)) for _, node, data in frames]


def test_a_sweep_has_a_column_a_mean_and_a_figure_for_what_it_varies(tmp_path):
    (tmp_path / "plan.toml").write_text(
        'engine = "builtin"\nciphers = "speck64-128"\nrepeats = 2\nperiod = [5, 20]\nepochs = 3\n'
        'die = ["none", "2@45"]\nlinear = {nodes = 3, range = 1}'
    )
    table = sweep(tmp_path / "plan.toml", tmp_path / "out", local_jobs=1)
    assert table[list(outcome.FIGURES)].notna().all(axis=None)
    means = motecipher.read(tmp_path / "out")["sweep_means"].set_index(["die", "period_s"])
    assert means["runs"].tolist() == [2] * 4 and means["latency_s_ci"].notna().all()
    assert (means.loc["none", "delivery"] == 1).all() and (means.loc["2@45", "delivery"] < 1).all()
    often, seldom = means.loc["none", 5], means.loc["none", 20]
    assert often["shortest_battery_days"] < seldom["shortest_battery_days"]
    assert often["air_bytes_per_epoch"] == pytest.approx(seldom["air_bytes_per_epoch"], rel=0.1)
    blocks = next(sweeps.sections(load([tmp_path / "out"]))).blocks
    drawn = [block.name for block in blocks if isinstance(block, Figure)]
    assert drawn == ["sweep-by-die", "sweep-by-period_s"]


def test_random_layouts_of_one_size_make_one_point():
    runs = pd.DataFrame(
        {"nodes": [9, 9, 20, 20], "layout_seed": [1, 2, 1, 2], "period_s": [10, 11, 12, 13]}
    ).assign(scenario=[*"abcd"], status="unbroken", insecure=False, runs=3)
    blocks = trends.blocks(
        runs.assign(**{name: [1, 3, 5, 9] for name in trends.PANELS}),
        ["nodes", "layout_seed", "scenario", "period_s"],
        ["latency_s"],
    )
    rows = next(block.rows for block in blocks if isinstance(block, Table))
    assert rows[["nodes", "runs", "latency_s"]].values.tolist() == [[9, 6, 2], [20, 6, 7]]
    assert rows["latency_s_ci"].tolist() == pytest.approx([12.706, 25.412], abs=0.001)
