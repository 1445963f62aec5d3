"""The figures that the manual repeats are those of the files that they come from."""

import re

import manual
import pandas as pd
from motecipher import catalog, metrics


def rows(page, heading):
    section = (manual.ROOT / page).read_text().partition(f"## {heading}\n")[2].partition("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    return [line.strip("| ").split(" | ") for line in lines[2:]]


def test_the_readme_sets_our_cycles_beside_the_records():
    records = pd.read_csv(manual.ROOT / "benchmarks/records.csv").query("target == 'sky'")
    records = records.merge(pd.read_csv(manual.ROOT / "results/bench/bench.csv"))
    pairs = {(f"{row.cycles:,.0f}", f"{row.peer_cycles:,.0f}") for row in records.itertuples()}
    shown = {(ours, best) for _, ours, best in rows("README.md", "Headline figures")}
    assert shown and shown <= pairs


def test_the_table_of_the_swap_is_that_of_its_runs():
    folder = manual.ROOT / "results/swap"
    runs, page = pd.read_csv(folder / "sweep.csv"), (folder / "README.md").read_text()
    assert len(runs) == 40 and (runs["delivery"] == 1).all() and runs["warnings"].isna().all()
    columns = {"latency_s": (1e3, 1), "duty_cycle": (100, 2), "energy_per_delivered_mj": (1, 1)}
    for row in metrics.over_seeds(runs, ["scenario", "cipher"], [*columns]).to_dict("records"):
        cells = [
            f"{scale * row[name]:.{digits}f} ± {scale * row[name + '_ci']:.{digits}f}"
            for name, (scale, digits) in columns.items()
        ]
        assert f"| `{row['scenario']}` | `{row['cipher']}` | 100 | {' | '.join(cells)} |" in page


def test_every_number_of_rounds_attacked_has_its_source():
    sourced = {
        name: int(rounds)
        for names, figures, _ in rows("docs/ciphers.md", "Security margin")
        for name, rounds in zip(
            re.findall("`(.+?)`", names), re.findall(r"\d+", figures), strict=True
        )
    }
    ciphers = catalog.load().items()
    assert sourced == {name: c.rounds_attacked for name, c in ciphers if c.rounds_attacked}


def test_a_family_page_marks_what_is_unverified_once():
    pages = list(manual.ROOT.glob("ciphers/*/README.md"))
    assert len(pages) > 20
    for page in pages:
        text = " ".join(page.read_text().lower().split())
        assert text.count("unverified") <= 1, page
        assert not re.search("from memory|we read|we had|we found|could not open", text), page
