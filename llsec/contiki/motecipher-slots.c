/**
 * \file
 * TSCH runs the cipher inside its slots, so a mote times the cipher at boot and
 * lengthens the slots to fit, or to the length that the app has fixed.
 */
#include "contiki.h"

#if MOTECIPHER_TIMES_SLOTS
#include "lib/ccm-star.h"
#include "motecipher-cache.h"
#include "motecipher.h"
#include "net/mac/tsch/tsch.h"

#include <stdio.h>
#include <string.h>

/* Beacons round the length to a tick, and it must still fit 16 bits. */
#define LONGEST_US (UINT16_MAX - 1000000 / RTIMER_SECOND)

#ifdef MOTECIPHER_CONF_TSCH_SLOT_US
#define SHORTEST_US MOTECIPHER_CONF_TSCH_SLOT_US
#define LIMIT_US MOTECIPHER_CONF_TSCH_SLOT_US
_Static_assert(LIMIT_US >= 15000 && LIMIT_US <= LONGEST_US,
               "MOTECIPHER_CONF_TSCH_SLOT_US is from 15000 to 65505");
#else
#define SHORTEST_US 0
#define LIMIT_US LONGEST_US
#endif

#ifdef MOTECIPHER_PLAIN
#define time_to_secure(header, payload) 0
#else
/* The costliest frame has the least header: payload takes two passes. */
#define FRAME_HEADER 17
#define FRAME_PAYLOAD (127 - 2 - 4 - FRAME_HEADER)
/* An enhanced ACK with both addresses and its time correction. */
#define ACK_HEADER 27

/* The microseconds to secure a frame after a beacon has used the other key. */
static uint32_t
time_to_secure(uint8_t header, uint8_t payload)
{
  static const aes_key beacon_key = TSCH_SECURITY_K1;
  static const aes_key data_key = TSCH_SECURITY_K2;
  uint8_t frame[FRAME_HEADER + FRAME_PAYLOAD] = { 0 };
  /* From a new sender, for which a cipher with a short nonce derives a key. */
  uint8_t nonce[CCM_STAR_NONCE_LENGTH] = { header };
  uint8_t mic[4];

  CCM_STAR.set_key(data_key);
  CCM_STAR.set_key(beacon_key);

  clock_time_t coarse = clock_time();
  rtimer_clock_t fine = RTIMER_NOW();
  CCM_STAR.set_key(data_key);
  CCM_STAR.aead(nonce, frame + header, payload, frame, header, mic, sizeof(mic),
                0);
  fine = RTIMER_NOW() - fine + 1;
  coarse = clock_time() - coarse;

  /* The rtimer wraps after two seconds. */
  return coarse > CLOCK_SECOND ? coarse * (1000000 / CLOCK_SECOND)
                               : fine * 15625UL / (RTIMER_SECOND / 64);
}
#endif /* MOTECIPHER_PLAIN */

const uint16_t *
motecipher_slot_timing(void)
{
  static tsch_timeslot_timing_usec timing;

  if(timing[tsch_ts_timeslot_length]) {
    return timing;
  }
  memcpy(timing, tsch_timeslot_timing_us_15000, sizeof(timing));

  /* A slot secures a frame, verifies it, secures an ACK and verifies that. */
  motecipher_cache_enter_slot();
  uint32_t frame = time_to_secure(FRAME_HEADER, FRAME_PAYLOAD);
  uint32_t ack = time_to_secure(ACK_HEADER, 0);
  motecipher_cache_leave_slot();

  uint32_t slot = timing[tsch_ts_timeslot_length] + 2 * (frame + ack);

  slot = MAX(slot, SHORTEST_US);
  printf("motecipher: a frame takes %lu us, so TSCH slots take %lu us",
         (unsigned long)frame, (unsigned long)slot);
  if(slot > LIMIT_US) {
    printf(": TOO SLOW for slots of at most %u us; staying off the air\n",
           (unsigned)LIMIT_US);
    motecipher_halt();
  }
  putchar('\n');

  timing[tsch_ts_cca_offset] += frame;
  timing[tsch_ts_tx_offset] += frame;
  timing[tsch_ts_rx_offset] += frame;
  timing[tsch_ts_rx_ack_delay] += frame + ack;
  timing[tsch_ts_tx_ack_delay] += frame + ack;
  timing[tsch_ts_timeslot_length] = slot;
  return timing;
}
#endif /* MOTECIPHER_TIMES_SLOTS */
