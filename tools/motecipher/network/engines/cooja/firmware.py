"""Firmware as bytes, built in a scratch folder by the user's Contiki-NG."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from motecipher import catalog
from motecipher.embedded import elf
from motecipher.errors import InputError, MotecipherError, check_machine
from motecipher.network.engines import OnlySmallFits
from motecipher.network.model.choice import Choice
from motecipher.network.model.motes import App
from motecipher.network.model.own import key_of_seed
from motecipher.paths import TREE
from motecipher.process import run_logged
from motecipher.results import MANIFEST
from motecipher.scratch import scratch_folder
from motecipher.setup.installation import Installation

#: The make variables that the builder sets, whatever a simulation file says.
OWN_VARIABLES = (
    "TARGET",
    "CONTIKI",
    "CONTIKI_PROJECT",
    "BUILD_DIR",
    "CIPHER_PATH",
    "ENERGEST",
    "INSECURE",
    "KEY_FILE",
    "TEST_KEY",
)
#: How the Makefiles of `apps/` reach ours.
_FROM_APPS = re.compile(rb"^include \.\./\.\./Makefile\.include\s*$", re.MULTILINE)
_SKIPPED = shutil.ignore_patterns(".*", "build", "out", "Makefile.target")
_FOLDERS = ("ciphers", "llsec", "apps", "tools/toolchain")
#: Contiki-NG adds to these, which it can only if they come from the environment.
_FLAGS = re.compile(r"(CFLAGS|LDFLAGS)[+:?]?=(.*)", re.DOTALL)
_COMPLAINT = re.compile(r"error|\*\*\*|overflowed|will not fit", re.IGNORECASE)


@dataclass(frozen=True)
class Firmware:
    image: bytes = field(repr=False)
    rom_bytes: int
    ram_bytes: int
    #: Of what the mote loads, so it is the same wherever the image was built.
    digest: str
    symbols: dict[str, int] = field(repr=False)


class Builder:
    """Builds each firmware once, writing neither in the app's folder nor in ours."""

    def __init__(self, found: Installation, scratch: Path, log: Path) -> None:
        self.found, self.scratch, self.log = found, scratch, log
        self.built: dict[tuple[App, Choice, int], Firmware] = {}
        self._build_folders: dict[App, Path] = {}
        # Ours may be read-only, or lie where make cannot reach it: under a name with a space.
        self._tree = scratch / "motecipher"
        for part in _FOLDERS:
            _copy_sources(TREE / part, self._tree / part)
        shutil.copyfile(TREE / "Makefile.include", self._tree / "Makefile.include")

    def build(self, app: App, choice: Choice, seed: int = 0) -> Firmware:
        """A swapped app gets the seed's test key, in place of the user's key or its own."""
        if (app, choice, seed) not in self.built:
            path = self._make(app, choice, seed)
            image = elf.read(path)
            digest = hashlib.sha256(repr(sorted(image.contents.items())).encode()).hexdigest()
            facts = image.rom_bytes, image.ram_bytes, digest, image.symbols
            self.built[app, choice, seed] = Firmware(path.read_bytes(), *facts)
        return self.built[app, choice, seed]

    def _make(self, app: App, choice: Choice, seed: int) -> Path:
        # An app's ciphers share a folder, and with it Contiki-NG's objects.
        fresh = self.scratch / f"build{len(self._build_folders)}"
        folder = self._build_folders.setdefault(app, fresh)
        variables = {
            "TARGET": app.target,
            "CONTIKI": self.found.contiki,
            "CONTIKI_PROJECT": app.name,
            "BUILD_DIR": folder,
            **choice.variables,
            "CIPHER_PATH": self._cipher_path(choice.cipher),
            "INSECURE": 1,
            "ENERGEST": 1,
            "TEST_KEY": key_of_seed(seed).hex(),
        }
        flags = [found for word in app.variables if (found := _FLAGS.fullmatch(word))]
        command = ["make", f"-j{os.cpu_count() or 1}", "firmware"]
        command += [word for word in app.variables if not _FLAGS.fullmatch(word)]
        command += [f"{name}={value}" for name, value in variables.items()]
        source = self._source(app, folder.name)
        environment = self.found.environment() | {
            # Neither a calling make's variables nor the ciphers of our working directory count.
            "MAKEFLAGS": "",
            "PWD": str(source),
            # ccache must see past the scratch folder's name.
            "CCACHE_BASEDIR": str(self.scratch),
            "CCACHE_NOHASHDIR": "1",
        }
        for name in {found[1] for found in flags}:
            environment[name] = " ".join(found[2] for found in flags if found[1] == name)
        earlier = self.log.stat().st_size if self.log.exists() else 0
        if run_logged(command, source, environment, self.log):
            raise _failure(app, choice, self.log.read_bytes()[earlier:].decode(errors="replace"))
        return folder / app.target / f"{app.name}.{app.target}"

    def _source(self, app: App, tag: str) -> Path:
        """A copy of one of our apps is built as if it lay beside the original, wherever it is."""
        original = self._tree / "apps" / app.name
        if app.folder is None:
            return original
        if not (original.is_dir() and _FROM_APPS.search((app.folder / "Makefile").read_bytes())):
            return app.folder
        if not (copy := original.with_name(f"{app.name}-{tag}")).exists():
            _copy_sources(app.folder, copy)
        return copy

    def _cipher_path(self, name: str) -> str:
        """A copy of the folder of a user's own cipher."""
        if name in catalog.BASELINES:
            return ""
        folder, copy = catalog.find(name).folder, self.scratch / f"cipher-{name}"
        if folder.is_relative_to(TREE / "ciphers"):
            return ""
        if not copy.exists():
            _copy_sources(folder, copy)
        return str(copy)


@contextmanager
def builder(found: Installation, log: Path | None = None) -> Iterator[Builder]:
    """A builder in a temporary folder. Make's output is appended to `log`."""
    with scratch_folder() as folder:
        if re.search(r"\s", str(folder)):
            raise InputError(f"make cannot build in {folder}: set TMPDIR to a path with no spaces")
        yield Builder(found, folder, log or folder / "build.log")


def source_files(folder: Path) -> list[Path]:
    """What a build may read, relative to `folder`. Result folders are left out."""
    found = []
    for parent, folders, files in os.walk(folder, followlinks=True):
        skipped = _SKIPPED(parent, folders + files)
        folders[:] = [
            name
            for name in folders
            if name not in skipped and not Path(parent, name, MANIFEST).exists()
        ]
        found += [Path(parent, name).relative_to(folder) for name in files if name not in skipped]
    return sorted(found)


def _copy_sources(source: Path, copy: Path) -> None:
    for path in source_files(source):
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / path, copy / path)


def _failure(app: App, choice: Choice, output: str) -> MotecipherError:
    if re.search(r"No rule to make target .firmware", output):
        return InputError(
            f"{app.folder}/Makefile does not include ours. Just before it includes Contiki-NG's, "
            f"add: include {TREE / 'Makefile.include'}"
        )
    check_machine(output)
    lines = output.splitlines()
    if advice := re.search(
        r"^motecipher: (.* does not fit .*(?:\nmotecipher:  .*)*)", output, re.M
    ):
        kind = OnlySmallFits if "  IMPL=small fits" in advice[1] else MotecipherError
        return kind(advice[1].replace("motecipher: ", ""))
    cause = "\n  ".join([line for line in lines if _COMPLAINT.search(line)][:6] or lines[-6:])
    return MotecipherError(
        f"{app.name} does not build for {app.target} with {choice.cipher} {choice.impl}:\n  {cause}"
    )
