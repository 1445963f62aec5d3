/**
 * \file
 * A parent's invitations to the children that have no appointment.
 */
#ifndef AGGREGATE_CALLS_H_
#define AGGREGATE_CALLS_H_

#include "aggregate-state.h"

/** The next child to invite, if that can be done by `time`. */
uint8_t calls_next(struct aggregate_mote *mote, uint32_t time);

/** A routine: invites child `mote->peer` once, and gives it TERMS. */
bool calls_make(struct aggregate_mote *mote);

/** For a while, has absent children invited whose first choice we are. */
void calls_start_wave(struct aggregate_mote *mote);

/** How many places at the door absent children may knock in; 0 for none. */
uint8_t calls_door_places(const struct aggregate_mote *mote);

/** Has those children invited until `time`. */
void calls_answer_door(struct aggregate_mote *mote, uint32_t time);

#endif /* AGGREGATE_CALLS_H_ */
