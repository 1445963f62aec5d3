/**
 * \file
 * Turns on Contiki-NG's link security and fits its MACs to the cipher. The
 * app's levels stay as it set them.
 */
#ifndef SWAP_CONF_H_
#define SWAP_CONF_H_

#undef LLSEC802154_CONF_ENABLED
#define LLSEC802154_CONF_ENABLED 1

#if (MOTECIPHER_SECURITY && !defined(MOTECIPHER_CONF_ACCEPT_UNSECURED)) ||     \
    defined(LLSEC802154_REJECT_INSECURE)
#define SWAP_ACCEPTS_UNSECURED 0
#else
#define SWAP_ACCEPTS_UNSECURED 1
#endif

/* Only the few files that need the key are compiled with it. */
#ifdef MOTECIPHER_KEY_HEADER
#include MOTECIPHER_KEY_HEADER
#endif

/* CSMA has one key unless the app asks for more. TSCH's slots cache their own.
 */
#ifndef LINK_CIPHER_CONF_CACHE_ENTRIES
#ifdef CSMA_CONF_LLSEC_MAXKEYS
#define LINK_CIPHER_CONF_CACHE_ENTRIES CSMA_CONF_LLSEC_MAXKEYS
#else
#define LINK_CIPHER_CONF_CACHE_ENTRIES 1
#endif
#endif

/* An app may name the stock MAC, but no other. */
#define SWAP_STOCK_csma_driver MAC_CONF_WITH_CSMA
#define SWAP_STOCK_tschmac_driver MAC_CONF_WITH_TSCH
#define SWAP_PASTE(a, b) a##b
#define SWAP_IS_STOCK(driver) SWAP_PASTE(SWAP_STOCK_, driver)
#if defined(NETSTACK_CONF_MAC) && !SWAP_IS_STOCK(NETSTACK_CONF_MAC)
#error "The swap sets NETSTACK_CONF_MAC. Choose CSMA or TSCH with MAKE_MAC."
#endif
#undef NETSTACK_CONF_MAC
#define NETSTACK_CONF_MAC swap_mac_driver

/* The first of the journal's two sectors of external flash. */
#if defined(__MSP430__) && !defined(MOTECIPHER_CONF_FLASH_SECTOR)
#define MOTECIPHER_CONF_FLASH_SECTOR 14
#endif

/* The journal lies between Coffee and the firmware. */
#ifdef MOTECIPHER_FLASH_CC2538
#ifdef FLASH_CONF_FW_ADDR
#error "The swap sets FLASH_CONF_FW_ADDR. For your own layout, give FLASH_PORT."
#endif
#define SWAP_CC2538_SECTOR_BYTES 0x10000
#define SWAP_CC2538_JOURNAL (COFFEE_START + COFFEE_SIZE)
#define FLASH_CONF_FW_ADDR (SWAP_CC2538_JOURNAL + 2 * SWAP_CC2538_SECTOR_BYTES)
#endif

/* A Cooja mote has 1 KB for it. */
#if CONTIKI_TARGET_COOJA && !defined(MOTECIPHER_CONF_PEERS)
#define MOTECIPHER_CONF_PEERS 24
#endif

/* A level's MIC has 2 << (level & 3) bytes. Stock sends level 4 in the clear.
 */
#define SWAP_CHECK_LEVEL(level)                                                \
  _Static_assert((level) & 3, "security levels 0 and 4 protect nothing");      \
  _Static_assert(16 << ((level) & 3) <= CIPHER_TAG_BITS,                       \
                 "this level's MIC is longer than the block or tag")

#endif /* SWAP_CONF_H_ */
