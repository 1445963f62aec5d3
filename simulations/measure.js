/* Runs any app, and logs Energest's totals from each mote's memory at both ends of setup.window,
 * so that the app prints nothing on our account. setup.memory has the addresses. A mote that
 * halts, or whose stack runs into its variables, fails the run. */
TIMEOUT(4000000000);

var TYPES = 6, TIMER_A = 0x170, STACK_POINTER = 1, MAX_POLLS = 20, BOOT_SECONDS = 2;
/* Its place in tsch_timing_us. */
var SLOT_LENGTH = 11;
var measured = Java.from(sim.getMotes()).filter(isEmulated), unread = 2 * measured.length;
var end = setup.window[1] + setup.drain;

var CORE = "se.sics.mspsim.core.", probes = {};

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
  var Registers = Java.extend(Java.type(CORE + "RegisterMonitor$Adapter"));
  var Addresses = Java.extend(Java.type(CORE + "MemoryMonitor$Adapter"));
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

/* Energest adds an interval to its total only once it ends, so those that run are added here. */
function totals(emulated) {
  var at = setup.memory[emulated.getID()], bytes = [];
  var Memory = Java.type(CORE + "Memory");
  var now = emulated.getCPU().getMemory().read(TIMER_A, Memory.AccessMode.WORD,
                                               Memory.AccessType.READ);
  for (var type = 0; type < TYPES; type++) {
    var total = peek(emulated, at.energest_total_time + 8 * type, 8);
    if (peek(emulated, at.energest_current_mode + type, 1)) {
      total += (now - peek(emulated, at.energest_current_time + 2 * type, 2)) & 0xffff;
    }
    for (var i = 0; i < 8; i++, total = Math.floor(total / 256)) {
      bytes.push(total % 256);
    }
  }
  return hex(bytes);
}

/* A CPU that sleeps is not halfway through writing a total. */
function read(emulated, polls) {
  if (emulated.getCPU().getMode() == 0 && polls < MAX_POLLS) {
    later(1, function () { read(emulated, polls + 1); });
    return;
  }
  note(emulated.getID(), "energest " + totals(emulated));
  noteRadioTime(emulated);
  var cpu = emulated.getCPU(), awake = Math.round(1e6 * cpu.cpuCycles / cpu.dcoFrq);
  note(emulated.getID(), "emulator " + awake + " " + probes[emulated.getID()].writes);
  unread--;
}

function at(seconds, action) {
  later(Math.max(1, 1000 * seconds - time / 1000), action);
}

function watch() {
  checkStacks();
  progress(time / 1e6 / (end + 1));
  later(1000, watch);
}

function close() {
  if (unread) {
    later(1, close);
    return;
  }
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
setup.window.forEach(function (seconds) {
  at(seconds, function () {
    measured.forEach(function (emulated) { read(emulated, 0); });
  });
});
at(end, close);
watch();
follow(function (words) {
  if (words[0] == "motecipher:" && /staying off the air$/.test(msg)) {
    fail(id, msg);
  }
});
