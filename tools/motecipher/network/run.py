"""`motecipher run`: one scenario through one engine, into a result folder."""

import sys
import time
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from pathlib import Path

import pandas as pd

from motecipher.capture import check, verdict
from motecipher.energy import load_currents, record_currents
from motecipher.errors import InputError, MotecipherError
from motecipher.network import engines
from motecipher.network.engines import Job, Size
from motecipher.network.engines.cooja import scenario_file
from motecipher.network.model.choice import Choice, choose_typed
from motecipher.network.model.own import Subject, with_measures
from motecipher.network.model.packets import patterns
from motecipher.network.model.scenario import Scenario
from motecipher.network.trace import analysis, exact, frames, outcome
from motecipher.network.trace.files import FILES, PCAP, Trace
from motecipher.network.trace.tables import LogTables
from motecipher.progress import progress
from motecipher.results import Finish, result_folder, write_csv


def run_file(
    file: Path,
    out: Path,
    *,
    cipher: str | None = None,
    impl: str | None = None,
    security: str = "on",
    engine: str | None = None,
    seed: int | None = None,
    period: int | None = None,
    epochs: int | None = None,
    loss: float | None = None,
    edge_loss: float | None = None,
    readings: Path | None = None,
    field: str | None = None,
    scheme: str | None = None,
    mic: int | None = None,
    duration: int | None = None,
    mote: str | None = None,
    warm_up: float | None = None,
    sent: str | None = None,
    received: str | None = None,
    currents: Path | None = None,
    timeout: float | None = None,
    finish: Finish = None,
) -> LogTables:
    """`run` with the command's options."""
    choice = choose_typed(cipher, impl, security)
    subject = scenario_file.load(file, mote).with_options(
        period,
        epochs,
        loss,
        duration,
        edge_loss=edge_loss,
        scheme=scheme,
        mic=mic,
        readings=readings,
        field=field,
    )
    subject = with_measures(subject, warm_up, patterns(sent, received))
    return run(
        subject,
        choice,
        out,
        name=file.name,
        engine=engine,
        seed=seed,
        currents_file=currents,
        timeout=timeout,
        finish=finish,
        may_shrink=impl is None,
    )


def run(
    subject: Subject,
    choice: Choice,
    out: Path,
    *,
    name: str = "",
    engine: str | None = None,
    seed: int | None = None,
    currents_file: Path | None = None,
    timeout: float | None = None,
    finish: Finish = None,
    may_shrink: bool = False,
) -> LogTables:
    """`timeout` is in real seconds of simulating. With `may_shrink`, `small` is run if need be."""
    if seed is not None and not 0 <= seed < 2**63:
        raise InputError(f"a seed is from 0 to 2^63 - 1, not {seed}")
    if timeout is not None and not timeout >= 1:
        raise InputError(f"the timeout is at least 1 s, not {timeout:g}")
    subject, currents = subject.with_options(seed=seed), load_currents(currents_file)
    scenario = subject if isinstance(subject, Scenario) else None
    if scenario:
        scenario.check_choice(choice)
    engine = engines.select(engine, [(subject, choice)])
    with result_folder(out, "run", finish, _files(subject)) as draft:
        log, trace = draft.path / "build.log", Trace(draft.path)
        with engines.start(engine, log) as started, progress("Building", 1) as report:
            try:
                job = engines.prepare(started, subject, choice)
            except engines.OnlySmallFits as error:
                if not may_shrink:
                    raise
                print(f"{str(error).splitlines()[0]}, so this run has IMPL=small", file=sys.stderr)
                choice = replace(choice, impl="small")
                job = engines.prepare(started, subject, choice)
            tools = started.versions()
            report(1)
        with progress("Simulating", 1) as report:
            job.run(trace.folder, _limited(report, timeout))
        trace.check_verdict()
        found = analysis.examine(subject, choice, trace, currents)
        for note in found.notes:
            print(f"warning: {note}", file=sys.stderr)
        result = LogTables(
            found.tables | {"sizes": sizes(subject, choice, job)}, {"engine": engine} | found.facts
        )
        if not scenario:
            cipher = frames.cipher_of(choice)
            audit = check.examine(trace.folder / PCAP, [cipher.name if cipher else "aes128"])
            result.tables["audit"], result.facts["audit_notes"] = audit.table, audit.notes
        for stem, table in result.tables.items():
            write_csv(table, draft.path / f"{stem}.csv")
        # It holds paths of this machine, and explains nothing once all went well.
        log.unlink(missing_ok=True)
        options = {
            "scenario": name,
            **{variable.lower(): value for variable, value in choice.variables.items()},
            "cipher": choice.label,
            "target": subject.target,
            "period_s": scenario and scenario.period,
            "epochs": scenario and scenario.epochs,
            "duration_s": None if isinstance(subject, Scenario) else subject.duration,
            "loss": subject.medium.loss,
        }
        priced = record_currents({name: currents[name] for name in subject.target.split(",")})
        facts = result.facts | {"scenario": subject.record()}
        draft.record(options, tools, subject.seed, currents=priced, **facts)
    return result


def _files(subject: Subject) -> list[str]:
    tables = ["energy", "nodes", "radio", "sizes"]
    if isinstance(subject, Scenario):
        tables += ["epochs", "joining", "links", "rejections", *["attacks"] * bool(subject.attacks)]
    else:
        tables += ["audit", *["delivery", "packets"] * bool(subject.patterns)]
    return [*FILES, *(f"{name}.csv" for name in tables)]


def _limited(report: Callable[[float], None], timeout: float | None) -> Callable[[float], None]:
    started = time.monotonic()

    def limited(done: float) -> None:
        if timeout is not None and time.monotonic() - started > timeout:
            raise MotecipherError(f"the simulation was stopped at the timeout of {timeout:g} s")
        report(done)

    return limited


def sizes(subject: Subject, choice: Choice, job: Job) -> pd.DataFrame:
    """`sizes.csv`, with empty figures from an engine that builds no firmware."""
    figures = [field.name for field in fields(Size)]
    known = {app: asdict(size) for app, size in job.sizes.items()} or {subject.motes[0].app: {}}
    rows = [
        {"target": app.target, "app": app.name, "cipher": choice.label, "impl": choice.impl} | size
        for app, size in known.items()
    ]
    table = pd.DataFrame(rows, columns=["target", "app", "cipher", "impl", *figures])
    return table.astype(dict.fromkeys(figures, "Int64"))


def summary(result: LogTables) -> list[str]:
    """The main figures, a line each."""
    energy, lines = result.tables["energy"], []
    if result.facts["engine"] == "builtin":
        lines.append("Built-in engine: times and energy come from a model")
    if (epochs := result.tables.get("epochs")) is not None:
        lines.append(
            "{} of {} epochs exact after joining, ".format(*exact.count(epochs))
            + f"{(~epochs['correct']).sum()} wrong, at a period of {result.facts['period_s']} s"
        )
    if "delivery" not in result.tables:
        lines += outcome.describe(result.facts)
    if "delivery" in result.tables and result.facts["sent"]:
        line = "{delivered:,} of {sent:,} packets delivered ({delivery:.1%}), {duplicates:,} twice"
        if result.facts["latency_s"] is not None:
            line += "; mean latency {latency_s:.4f} s, 95% within {latency_p95_s:.4f} s"
        if result.facts["delivered"]:
            line += "; {energy_per_delivered_mj:,.2f} mJ for each"
        lines.append(line.format_map(result.facts))
    if slot := result.facts.get("tsch_slot_ms"):
        lines.append(f"TSCH's slots take {slot:g} ms: compare only with runs that have the same")
    if result.facts["unencrypted"]:
        lines.append("UNENCRYPTED: this run is a baseline")
    elif result.facts["frames_checked"]:
        lines.append(f"{result.facts['frames_checked']:,} captured frames decrypted on the host")
    if (audit := result.tables.get("audit")) is not None:
        lines += [verdict.verdict(audit), *verdict.caveats(audit)]
    lines.append(
        f"Total power {'at least ' * bool(energy['total_is_lower_bound'].any())}"
        f"{energy['total_power_mw'].mean():.3f} mW a mote, "
        f"{energy['crypto_mj'].sum() / energy['total_mj'].sum():.1%} of it for the cipher; "
        f"the busiest radio is on {energy['duty_cycle'].max():.2%} of the time"
    )
    line = "{app}: ROM {rom_bytes:,} bytes ({rom_over_none_bytes:+,} over no cipher), "
    line += "RAM {ram_bytes:,} ({cipher_ram_bytes:+,}, and {cache_ram_bytes:+,} of key cache)"
    return lines + [line.format_map(row) for _, row in result.tables["sizes"].dropna().iterrows()]
