/**
 * \file
 * A user's NullNet app that does as its serial line says. Under TSCH, motes
 * with odd ids are coordinators.
 *
 *   b LENGTH TEXT   broadcast TEXT, padded or cut to LENGTH bytes
 *   u LENGTH TEXT   the same to the mote whose broadcast was heard first
 *   s LENGTH TEXT   broadcast it as if a slot had come while TSCH queued it
 *   h HEX           add bytes to a raw frame
 *   r CHANNEL       put that frame on the air, as any radio could
 *   p               broadcast those bytes as a payload instead
 *   f               format Coffee, and write a file
 *   c               read that file
 *   j COUNT         add records to the journal, as that much traffic would
 */
#include "cfs/cfs-coffee.h"
#include "contiki.h"
#include "dev/serial-line.h"
#include "lib/random.h"
#include "net/netstack.h"
#include "net/nullnet/nullnet.h"
#include "net/packetbuf.h"
#include "sys/node-id.h"

#if CONTIKI_TARGET_Z1
#include "dev/uart0.h"
#endif
#if MAC_CONF_WITH_TSCH
#include "net/mac/tsch/tsch.h"
#endif

#include <stdio.h>
#include <string.h>

PROCESS(door_process, "Door");
AUTOSTART_PROCESSES(&door_process);

/* Weak, so that the app also builds with a motecipher that has no journal. */
extern char journal[] __attribute__((weak));
void journal_save(void *entry) __attribute__((weak));

static linkaddr_t partner;
static uint8_t bytes[PACKETBUF_SIZE];
static unsigned raw_length;

static void
receive(const void *data, uint16_t length, const linkaddr_t *from,
        const linkaddr_t *to)
{
  if(linkaddr_cmp(&partner, &linkaddr_null)) {
    linkaddr_copy(&partner, from);
  }
  printf("got %u %.*s\n", length, length, (const char *)data);
}

static void
sent(void *length, int status, int transmissions)
{
  if(status == MAC_TX_ERR_FATAL) {
    printf("fatal %u\n", (unsigned)length);
  }
}

static unsigned
digit(char text)
{
  return text <= '9' ? text - '0' : text - 'a' + 10;
}

static void
obey(char command, const char *text)
{
  unsigned number = 0;

  if(command == 'h') {
    for(; *text; text += 2) {
      bytes[raw_length++] = digit(text[0]) << 4 | digit(text[1]);
    }
    return;
  }
  for(; *text >= '0' && *text <= '9'; text++) {
    number = 10 * number + digit(*text);
  }
  if(command == 'r') {
    NETSTACK_RADIO.set_value(RADIO_PARAM_CHANNEL, number);
    NETSTACK_RADIO.send(bytes, raw_length);
    raw_length = 0;
  } else if(command == 'p') {
    nullnet_buf = bytes;
    nullnet_len = raw_length;
    NETSTACK_NETWORK.output(NULL);
    raw_length = 0;
  } else if(command == 'b' || command == 'u' || command == 's') {
    packetbuf_clear();
    strncpy(packetbuf_dataptr(), text + 1, number);
    packetbuf_set_datalen(number);
    packetbuf_set_addr(PACKETBUF_ADDR_RECEIVER,
                       command == 'u' ? &partner : &linkaddr_null);
    NETSTACK_MAC.send(sent, (void *)number);
#if MAC_CONF_WITH_TSCH
    if(command == 's') {
      /* What the packet's memory holds if a unicast had it last. */
      int last =
          (n_broadcast->tx_ringbuf.put_ptr - 1) & n_broadcast->tx_ringbuf.mask;
      n_broadcast->tx_array[last]->header_len = 27;
    }
#endif
  } else if(command == 'j' && journal_save) {
    while(number-- > 0) {
      journal_save(journal);
    }
    puts("filled");
#if MAC_CONF_WITH_CSMA
  } else if(command == 'f') {
    cfs_coffee_format();

    int file = cfs_open("file", CFS_WRITE);
    printf("wrote %d\n", cfs_write(file, "kept", 4));
    cfs_close(file);
  } else if(command == 'c') {
    int length = cfs_read(cfs_open("file", CFS_READ), bytes, 4);
    printf("read %.*s\n", length, (const char *)bytes);
#endif
  }
}

PROCESS_THREAD(door_process, event, data)
{
  PROCESS_BEGIN();
#if CONTIKI_TARGET_Z1
  serial_line_init();
  uart0_set_input(serial_line_input_byte);
#endif
#if MAC_CONF_WITH_TSCH
  /* Every Sky has the same seed, and their beacons would collide. */
  random_init(node_id);
  tsch_set_coordinator(node_id % 2);
#endif
  nullnet_set_input_callback(receive);
  for(;;) {
    PROCESS_WAIT_EVENT_UNTIL(event == serial_line_event_message);
    obey(*(char *)data, (char *)data + 2);
  }
  PROCESS_END();
}
