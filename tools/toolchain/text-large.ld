/*
 * Where code goes with 20-bit addresses. Interrupt handlers must lie below
 * 64 KB. The linker's --code-region=either deals other functions out between
 * the last two sections, which it knows by these names.
 */
/* What RPL over secured TSCH needs for its stack, before any traffic of the app's own. */
__stack_room = 1400;

.lowtext : {
  KEEP(*(.start))
  *(.lowtext .lowtext.*)
  . = ALIGN(2);
} > rom

.lower.text : {
  . = ALIGN(2);
  *(.lower.text .lower.text.*)
} > rom

.upper.text : {
  . = ALIGN(2);
  *(.upper.text .upper.text.*)
} > far_rom
