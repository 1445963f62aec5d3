/**
 * \file
 * Keeps stock TSCH to the slots that the mote has leased (fresh-slots.h), by
 * way of the linker's --wrap. Slots run in an interrupt, and flash and the
 * serial line are left to a process.
 */
#include "fresh-slots.h"
#include "contiki.h"
#include "lib/ccm-star.h"
#include "motecipher-cache.h"
#include "net/mac/tsch/tsch.h"
#include "net/packetbuf.h"
#include "swap.h"
#include "sys/critical.h"

SWAP_CHECK_LEVEL(TSCH_SECURITY_KEY_SEC_LEVEL_EB);
SWAP_CHECK_LEVEL(TSCH_SECURITY_KEY_SEC_LEVEL_ACK);
SWAP_CHECK_LEVEL(TSCH_SECURITY_KEY_SEC_LEVEL_OTHER);

#define FRAME_TYPE_MASK 7
#define HAS_ELEMENTS(frame) ((frame)[1] & 2)
#define SEQUENCE_OFFSET 2

PROCESS(swap_process, "Slot lease");

/* The interrupt writes these. The lease must come to cover `wanted`. */
static uint32_t wanted;
static unsigned unauthentic;

/* Set while a frame with no information elements is secured or verified. */
static bool lacks_elements;

static uint32_t
span_of(const struct tsch_asn_t *asn)
{
  return asn->ms1b >> FRESH_SPAN_BITS
             ? UINT32_MAX
             : (uint32_t)asn->ms1b << (32 - FRESH_SPAN_BITS) |
                   asn->ls4b >> FRESH_SPAN_BITS;
}

static uint32_t
latest_span(void)
{
  int_master_status_t status = critical_enter();
  uint32_t span = wanted;

  critical_exit(status);
  return span;
}

static void
renew_lease(void)
{
  uint32_t span = latest_span();

  if(tsch_is_associated && fresh_slots_due(span)) {
    uint32_t end = fresh_slots_lease(span);

    if(end == 0) {
      swap_refuse(MOTECIPHER_REFUSED_FLASH);
      return;
    }
    int_master_status_t status = critical_enter();
    fresh_slots_end = end;
    critical_exit(status);
  }
}

PROCESS_THREAD(swap_process, event, data)
{
  PROCESS_BEGIN();
  for(;;) {
    PROCESS_YIELD_UNTIL(event == PROCESS_EVENT_POLL);
    renew_lease();
    while(motecipher_refused[MOTECIPHER_REFUSED_KEY] !=
          *(volatile unsigned *)&unauthentic) {
      swap_refuse(MOTECIPHER_REFUSED_KEY);
    }
  }
  PROCESS_END();
}

void
swap_start(void)
{
  static const aes_key keys[] = { TSCH_SECURITY_K1, TSCH_SECURITY_K2 };

  /* A slot has no time to expand a key. */
  motecipher_cache_enter_slot();
  CCM_STAR.set_key(keys[0]);
  CCM_STAR.set_key(keys[1]);
  motecipher_cache_leave_slot();
  process_start(&swap_process, NULL);
  tschmac_driver.init();
}

void
swap_prepare(void)
{
  packetbuf_set_attr(PACKETBUF_ATTR_FRAME_TYPE, FRAME802154_DATAFRAME);
}

/* Not inlined, so that its frame has left the stack when the cipher runs. */
static __attribute__((noinline)) int
header_length(uint8_t *frame, int length)
{
  frame802154_t parsed;

  return frame802154_parse(frame, length, &parsed);
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(tsch_slot_operation_sync) __real_tsch_slot_operation_sync;
__typeof__(tsch_schedule_get_next_active_link)
    __real_tsch_schedule_get_next_active_link;
__typeof__(tsch_security_parse_frame) __real_tsch_security_parse_frame;
__typeof__(tsch_security_secure_frame) __real_tsch_security_secure_frame;
__typeof__(frame802154e_parse_information_elements)
    __real_frame802154e_parse_information_elements;
__typeof__(tsch_queue_add_packet) __real_tsch_queue_add_packet;

/* The slot number is set only here: to start a network, or to join one. */
void
__wrap_tsch_slot_operation_sync(rtimer_clock_t start, struct tsch_asn_t *asn)
{
  int_master_status_t status = critical_enter();

  if(tsch_is_coordinator) {
    uint32_t span = fresh_slots_start();

    TSCH_ASN_INIT(*asn, span >> (32 - FRESH_SPAN_BITS),
                  span << FRESH_SPAN_BITS);
  }
  fresh_slots_join();
  wanted = span_of(asn);
  __real_tsch_slot_operation_sync(start, asn);
  critical_exit(status);
}

/* Given no link, TSCH sleeps through one slot and asks again. */
struct tsch_link *
__wrap_tsch_schedule_get_next_active_link(struct tsch_asn_t *asn,
                                          uint16_t *offset,
                                          struct tsch_link **backup)
{
  struct tsch_link *link =
      __real_tsch_schedule_get_next_active_link(asn, offset, backup);
  struct tsch_asn_t slot = *asn;

  if(link == NULL) {
    return NULL;
  }
  TSCH_ASN_INC(slot, *offset);
  if(span_of(&slot) < fresh_slots_first) {
    link = NULL;
  }
  /* A burst goes on into the following slots without asking. */
  TSCH_ASN_INC(slot, TSCH_BURST_MAX_LEN);
  wanted = span_of(&slot);
  if(fresh_slots_due(wanted)) {
    process_poll(&swap_process);
  }
  return wanted < fresh_slots_end ? link : NULL;
}

unsigned
__wrap_tsch_security_parse_frame(const uint8_t *header, int header_len,
                                 int payload_len, const frame802154_t *frame,
                                 const linkaddr_t *sender,
                                 struct tsch_asn_t *asn)
{
  lacks_elements = !HAS_ELEMENTS(header);
  unsigned authentic = __real_tsch_security_parse_frame(
      header, header_len, payload_len, frame, sender, asn);
  lacks_elements = false;

  if(!authentic) {
    unauthentic++;
    process_poll(&swap_process);
    return 0;
  }
  if(!tsch_is_associated && !fresh_slots_may_join(span_of(asn))) {
    return !swap_drops(JOURNAL_REPLAY);
  }
  return 1;
}

/*
 * TSCH notes a header's length only once the frame is in its queue. A slot that
 * comes in between has an older frame's, and may leave payload in the clear.
 */
unsigned
__wrap_tsch_security_secure_frame(uint8_t *frame, uint8_t *secured,
                                  int header_len, int payload_len,
                                  struct tsch_asn_t *asn)
{
  int length = header_len + payload_len;

  if((frame[0] & FRAME_TYPE_MASK) == FRAME802154_DATAFRAME) {
    header_len = header_length(frame, length);
  }
  lacks_elements = !HAS_ELEMENTS(frame);
  unsigned mic_len = __real_tsch_security_secure_frame(
      frame, secured, header_len, length - header_len, asn);
  lacks_elements = false;
  return mic_len;
}

/*
 * TSCH looks for header elements in every payload, whatever the frame says it
 * has, and leaves in the clear what happens to look like them.
 */
int
__wrap_frame802154e_parse_information_elements(const uint8_t *bytes,
                                               uint8_t length,
                                               struct ieee802154_ies *elements)
{
  if(lacks_elements) {
    return 0;
  }
  return __real_frame802154e_parse_information_elements(bytes, length,
                                                        elements);
}

/* Stock numbers start the same at each boot, and look like retransmissions. */
struct tsch_packet *
__wrap_tsch_queue_add_packet(const linkaddr_t *to, uint8_t attempts,
                             mac_callback_t sent, void *ptr)
{
  if(packetbuf_attr(PACKETBUF_ATTR_MAC_ACK) && !packetbuf_holds_broadcast() &&
     !FRAME802154_SUPPR_SEQNO) {
    uint8_t sequence = fresh_slots_sequence();

    ((uint8_t *)packetbuf_hdrptr())[SEQUENCE_OFFSET] = sequence;
    packetbuf_set_attr(PACKETBUF_ATTR_MAC_SEQNO, sequence);
  }
  return __real_tsch_queue_add_packet(to, attempts, sent, ptr);
}

/* TSCH asks this only of unicasts: a broadcast has no sequence number. */
int
__wrap_mac_sequence_is_duplicate(void)
{
  uint8_t sender[JOURNAL_ADDRESS_BYTES];

  swap_pad_address(sender, packetbuf_addr(PACKETBUF_ADDR_SENDER));
  return swap_drops(fresh_slots_judge(
      sender, latest_span(), packetbuf_attr(PACKETBUF_ATTR_MAC_SEQNO)));
}

void
__wrap_mac_sequence_register_seqno(void)
{
}
/* NOLINTEND(bugprone-reserved-identifier) */
