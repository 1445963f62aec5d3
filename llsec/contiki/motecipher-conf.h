/**
 * \file
 * Contiki-NG's configuration. The build makes this the project's configuration
 * file, so that it comes after the app's own and before the platform's.
 */
#ifndef MOTECIPHER_CONF_H_
#define MOTECIPHER_CONF_H_

#ifdef MOTECIPHER_APP_CONF
#include MOTECIPHER_APP_CONF
#endif

#undef CCM_STAR_CONF
#define CCM_STAR_CONF motecipher_driver

/* The baselines that run Contiki-NG's own CCM* over one of its AES drivers. */
#ifdef MOTECIPHER_AES_128
#undef AES_128_CONF
#define AES_128_CONF MOTECIPHER_AES_128
#endif

/* The platform's slot, because it leaves ENERGEST_CONF_ADDITIONS to the app. */
#define ENERGEST_CONF_PLATFORM_ADDITIONS ENERGEST_TYPE_CRYPTO

#ifdef MOTECIPHER_ENERGEST
#undef ENERGEST_CONF_ON
#define ENERGEST_CONF_ON 1
#endif

/*
 * With 20-bit pointers, Contiki-NG's defaults for IPv6 over TSCH outgrow Z1's
 * RAM. These take their place, with or without security.
 */
#if defined(__MSP430X_LARGE__) && MAC_CONF_WITH_TSCH && NETSTACK_CONF_WITH_IPV6
#ifndef QUEUEBUF_CONF_NUM
#define QUEUEBUF_CONF_NUM 4
#endif
#ifndef TSCH_SCHEDULE_CONF_MAX_LINKS
#define TSCH_SCHEDULE_CONF_MAX_LINKS 8
#endif
#ifndef MOTECIPHER_CONF_PEERS
#define MOTECIPHER_CONF_PEERS 12
#endif
/* A packet of Z1's 140 bytes has two fragments at most. */
#if !defined(UIP_CONF_BUFFER_SIZE) && !defined(SICSLOWPAN_CONF_FRAGMENT_BUFFERS)
#define SICSLOWPAN_CONF_FRAGMENT_BUFFERS 1
#endif
#endif

#ifdef MOTECIPHER_PLAIN
#undef LLSEC802154_CONF_ENABLED
#define LLSEC802154_CONF_ENABLED 0
#endif

/* Lengthen the CC2420's slots, unless the app has timed them itself. */
#if MAC_CONF_WITH_TSCH && defined(__MSP430__) &&                               \
    !defined(TSCH_CONF_DEFAULT_TIMESLOT_TIMING) &&                             \
    (defined(MOTECIPHER_SWAP) ||                                               \
     (defined(MOTECIPHER_PLAIN) && defined(MOTECIPHER_CONF_TSCH_SLOT_US)))
#include <stdint.h>
const uint16_t *motecipher_slot_timing(void);
#define MOTECIPHER_TIMES_SLOTS 1
#define TSCH_CONF_DEFAULT_TIMESLOT_TIMING motecipher_slot_timing()
/* Motes measure a tick apart, so all follow the coordinator's beacons. */
#undef TSCH_PACKET_CONF_EB_WITH_TIMESLOT_TIMING
#define TSCH_PACKET_CONF_EB_WITH_TIMESLOT_TIMING 1
#elif MAC_CONF_WITH_TSCH && defined(MOTECIPHER_CONF_TSCH_SLOT_US)
#error "MOTECIPHER_CONF_TSCH_SLOT_US is for Sky and Z1, with stock timing"
#endif

#ifdef MOTECIPHER_SWAP
#include "swap/swap-conf.h"
#endif

#endif /* MOTECIPHER_CONF_H_ */
