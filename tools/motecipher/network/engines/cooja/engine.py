"""From a scenario, or a user's own simulation, to a job for Cooja."""

import hashlib
from collections.abc import Sequence

from motecipher.errors import InputError
from motecipher.network.engines import Size
from motecipher.network.engines.cooja import compose, script
from motecipher.network.engines.cooja.firmware import Builder
from motecipher.network.engines.cooja.job import CoojaJob
from motecipher.network.model.choice import Choice
from motecipher.network.model.motes import App, Medium
from motecipher.network.model.own import OwnSimulation
from motecipher.network.model.packets import DRAIN_SECONDS
from motecipher.network.model.scenario import Scenario

_ENERGEST = "energest_current_mode"
#: The symbols that `measure.js` looks for. Only some apps have the last two.
_WATCHED = (_ENERGEST, "_end", "journal_flash_program", "tsch_timing_us")


class Cooja:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._tools = builder.found.contiki_version, builder.found.cooja.digest()

    def versions(self) -> dict[str, str]:
        return self.builder.found.versions()

    def job(self, scenario: Scenario, choice: Choice, seed: int) -> CoojaJob:
        xml = compose.simulation(scenario.motes, scenario.medium, scenario.start_delay, seed)
        apps, text = compose.apps_of(scenario.motes), script.headless(scenario)
        # Its motes are keyed from the script, so every seed shares one image.
        return self._job(xml, apps, choice, text, scenario.medium, seed, apps[:1], key_seed=0)

    def own_job(self, own: OwnSimulation, choice: Choice) -> CoojaJob:
        memory = {}
        for mote in own.motes:
            symbols = self.builder.build(mote.app, choice, own.seed).symbols
            if _ENERGEST not in symbols:
                raise InputError(f"{mote.app.name} in {mote.app.folder} was built without Energest")
            memory[mote.node] = {name: symbols[name] for name in _WATCHED if name in symbols}
        drain = DRAIN_SECONDS if own.patterns else 0
        setup = {"headless": True, "window": own.window, "drain": drain, "memory": memory}
        text = script.assemble("measure.js", setup)
        return self._job(own.xml, own.apps, choice, text, own.medium, own.seed, own.apps, own.seed)

    def _job(
        self,
        xml: bytes,
        apps: Sequence[App],
        choice: Choice,
        text: str,
        medium: Medium,
        seed: int,
        sized: Sequence[App],
        key_seed: int,
    ) -> CoojaJob:
        built = {
            f"{n}-{app.name}.{app.target}": self.builder.build(app, choice, key_seed)
            for n, app in enumerate(apps)
        }
        xml = compose.headless(xml, list(built), text, medium)
        inputs = xml, [firmware.digest for firmware in built.values()], seed, self._tools
        return CoojaJob(
            xml,
            {name: firmware.image for name, firmware in built.items()},
            seed,
            hashlib.sha256(repr(inputs).encode()).hexdigest(),
            {app: self._size(app, choice, key_seed) for app in sized},
        )

    def _size(self, app: App, choice: Choice, key_seed: int) -> Size:
        own = self.builder.build(app, choice, key_seed)
        if choice.plain:
            return Size(own.rom_bytes, own.ram_bytes, None, None, None, None)
        none = self.builder.build(app, Choice("none", "stock", choice.security), key_seed)
        over = own.rom_bytes - none.rom_bytes, own.ram_bytes - none.ram_bytes
        cache = own.symbols.get("key_cache_end", 0) - own.symbols.get("key_cache_second", 0)
        return Size(own.rom_bytes, own.ram_bytes, *over, over[1] - cache, cache)
