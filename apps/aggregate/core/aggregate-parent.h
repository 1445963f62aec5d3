/**
 * \file
 * A mote as a parent: it keeps appointments with its children.
 */
#ifndef AGGREGATE_PARENT_H_
#define AGGREGATE_PARENT_H_

#include "aggregate-state.h"

/** A child is listened for until it has missed two epochs. */
static inline bool
parent_expects(const struct aggregate_peer *child)
{
  return child->absent < 2;
}

/**
 * The child that is to be served before `*time`, and then its time in that;
 * or AGGREGATE_NO_PEER.
 */
uint8_t parent_next_child(const struct aggregate_mote *mote, uint32_t *time);

/** A routine: the slot of child `mote->peer`. */
bool parent_serve(struct aggregate_mote *mote);

/** Sets `appointment` and its epoch to a child's first slot after a time. */
void parent_find_slot(struct aggregate_mote *mote,
                      const struct aggregate_peer *child, uint32_t after);

/** Answers the frame in `heard` with that appointment, a `turn` after it. */
void parent_appoint(struct aggregate_mote *mote, enum message_type type,
                    uint32_t turn);

/** The child has been sent that appointment. */
void parent_note_appointment(struct aggregate_mote *mote,
                             struct aggregate_peer *child);

/** Lets invitations go on until `time`, at least. */
void parent_call_until(struct aggregate_mote *mote, uint32_t time);

/** To be called when the mote's own slot has moved. */
void parent_retime(struct aggregate_mote *mote);

#endif /* AGGREGATE_PARENT_H_ */
