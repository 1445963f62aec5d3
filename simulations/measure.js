/* Runs any app, and logs each mote's times at both ends of setup.window, so that the app prints
 * nothing on our account. setup.memory has the addresses. A mote that halts, or whose stack runs
 * into its variables, fails the run. */
TIMEOUT(4000000000);

var STACK_POINTER = 1, BOOT_SECONDS = 2, TICKS_PER_SECOND = 32768;
/* Energest's types for sending, listening and the cipher. */
var TIMED = [3, 4, 5];
/* Its place in tsch_timing_us. */
var SLOT_LENGTH = 11;
var measured = Java.from(sim.getMotes()).filter(isEmulated);
var end = setup.window[1] + setup.drain;

var CORE = "se.sics.mspsim.core.", probes = {}, meters = {};
var Registers = Java.extend(Java.type(CORE + "RegisterMonitor$Adapter"));
var Addresses = Java.extend(Java.type(CORE + "MemoryMonitor$Adapter"));

function fail(node, reason) {
  note(node, "failed " + reason);
  log.testFailed();
}

/* Follows a mote's stack and its journal's writes. `room` is the least that there was between the
 * stack and the variables. `calm` is the same outside interrupts, once the mote has booted, and
 * `interrupt` the most that one of those added. */
function probe(emulated) {
  var at = setup.memory[emulated.getID()], cpu = emulated.getCPU(), floor = at._end, before = 0;
  var seen = probes[emulated.getID()] = {room: 0x10000, calm: 0x10000, interrupt: 0, writes: 0};
  cpu.addRegisterWriteMonitor(STACK_POINTER, new Registers({
    notifyWriteAfter: function (register, value) {
      var room = value - floor;
      if (room < seen.room && value > 0) {
        seen.room = room;
      }
      if (cpu.getServicedInterrupt() < 0) {
        before = room;
        if (room < seen.calm && cpu.cycles > BOOT_SECONDS * cpu.dcoFrq) {
          seen.calm = room;
        }
      } else if (before - room > seen.interrupt && cpu.cycles > BOOT_SECONDS * cpu.dcoFrq) {
        seen.interrupt = before - room;
      }
    }
  }));
  if (at.journal_flash_program) {
    cpu.addWatchPoint(at.journal_flash_program, new Addresses({
      notifyReadBefore: function (address, mode, access) { seen.writes += access == "EXECUTE"; }
    }));
  }
}

function checkStacks() {
  for (var node in probes) {
    if (probes[node].room < 0) {
      fail(node, "stack " + -probes[node].room);
    }
  }
}

function peek(emulated, address, length) {
  var bytes = emulated.getMemory().getMemorySegment(address, length), value = 0;
  while (length--) {
    value = 256 * value + (bytes[length] & 255);
  }
  return value;
}

/* Times Energest's states as the mote switches them, by the simulation's clock. Its own totals
 * will not do: they book interrupts as sleep, and gain up to 2 s whenever the clock's interrupt
 * flushes them in the middle of a switch. */
function meter(emulated) {
  var cpu = emulated.getCPU(), modes = setup.memory[emulated.getID()].energest_current_mode;
  var deviation = emulated.getInterfaces().getClock().getDeviation();
  var own = {awake: 0, micros: [0, 0, 0]}, on = [0, 0, 0], since = 0, cycles = 0;
  own.settle = function () {
    var now = Number(sim.getSimulationTime()), spent = Number(cpu.cpuCycles);
    own.awake += (spent - cycles) / cpu.dcoFrq / deviation;
    for (var i = 0; i < TIMED.length; i++) {
      own.micros[i] += on[i] ? now - since : 0;
      on[i] = peek(emulated, modes + TIMED[i], 1);
    }
    since = now;
    cycles = spent;
  };
  var watcher = new Addresses({notifyWriteAfter: function () { own.settle(); }});
  TIMED.forEach(function (type) { cpu.addWatchPoint(modes + type, watcher); });
  meters[emulated.getID()] = own;
}

/* In the layout of energest_total_time. */
function read(emulated, seconds) {
  var node = emulated.getID(), own = meters[node], bytes = [];
  own.settle();
  var all = Math.round(seconds * TICKS_PER_SECOND);
  var awake = Math.min(all, Math.round(own.awake * TICKS_PER_SECOND));
  var timed = own.micros.map(function (us) { return Math.round(us * TICKS_PER_SECOND / 1e6); });
  [awake, all - awake, 0].concat(timed).forEach(function (total) {
    for (var i = 0; i < 8; i++, total = Math.floor(total / 256)) {
      bytes.push(total % 256);
    }
  });
  note(node, "energest " + hex(bytes));
  noteRadioTime(emulated);
  note(node, "writes " + probes[node].writes);
}

function at(seconds, action) {
  later(Math.max(1, 1000 * seconds - time / 1000), action);
}

/* A mote may retune its clock, so cycles become time every second. */
function watch() {
  checkStacks();
  measured.forEach(function (emulated) { meters[emulated.getID()].settle(); });
  progress(time / 1e6 / (end + 1));
  later(1000, watch);
}

function close() {
  checkStacks();
  measured.forEach(function (emulated) {
    var node = emulated.getID(), seen = probes[node], timing = setup.memory[node].tsch_timing_us;
    note(node, "stack " + Math.min(seen.room, seen.calm - seen.interrupt));
    if (timing) {
      note(node, "slot " + peek(emulated, timing + 2 * SLOT_LENGTH, 2));
    }
  });
  finish();
}

measured.forEach(probe);
measured.forEach(meter);
setup.window.forEach(function (seconds) {
  at(seconds, function () {
    measured.forEach(function (emulated) { read(emulated, seconds); });
  });
});
at(end + 0.001, close);
watch();
follow(function (words) {
  if (words[0] == "motecipher:" && /staying off the air$/.test(msg)) {
    fail(id, msg);
  }
});
