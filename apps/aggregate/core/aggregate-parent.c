#include "aggregate-parent.h"

#include "aggregate-jobs.h"

/* Counts of absent epochs: invited by anyone, invited often. */
#define REMEMBERED 4
#define RECENT 8
/* In trouble, so many silent tries after an ACK show that it has arrived. */
#define SILENCES 5

/* A mote with no way to the aggregator keeps its children, but seeks none. */
static bool
invited(const struct aggregate_mote *mote, const struct aggregate_peer *child)
{
  return (child->place.invites || child->absent <= REMEMBERED) &&
         mote->epoch != AGGREGATE_NO_EPOCH;
}

void
parent_find_slot(struct aggregate_mote *mote,
                 const struct aggregate_peer *child, uint32_t after)
{
  const struct schedule *schedule = &mote->schedule;

  mote->appointment =
      mote->anchor -
      (uint8_t)(child->place.slot - mote->place.slot) * schedule->slot;
  mote->appointed_epoch = mote->epoch;
  while(ticks_before(mote->appointment, after)) {
    mote->appointment += schedule->period;
    mote->appointed_epoch += mote->epoch != AGGREGATE_NO_EPOCH;
  }
}

void
parent_retime(struct aggregate_mote *mote)
{
  for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
    struct aggregate_peer *child = &mote->peers[i];
    if(!parent_expects(child) && invited(mote, child)) {
      parent_find_slot(mote, child, aggregate_now(mote));
      child->at = mote->appointment;
    }
  }
}

/* How far from its time the first frame of a child's try may be. */
static uint32_t
guard(const struct schedule *schedule, const struct aggregate_peer *child,
      uint8_t attempt)
{
  if(child->absent > 0) {
    return 2 * schedule->search;
  }
  if(attempt > 0) {
    return schedule->search;
  }
  return child->known ? schedule->wander : schedule->drift;
}

static uint32_t
invite_time(const struct schedule *schedule, const struct aggregate_peer *child)
{
  return child->at + schedule->tries + schedule->margin / 2;
}

uint8_t
parent_next_child(const struct aggregate_mote *mote, uint32_t *time)
{
  uint8_t next = AGGREGATE_NO_PEER;

  for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
    const struct aggregate_peer *child = &mote->peers[i];
    uint32_t start;
    if(parent_expects(child)) {
      start =
          child->at + (uint32_t)child->skew - guard(&mote->schedule, child, 0);
    } else if(invited(mote, child)) {
      start = invite_time(&mote->schedule, child);
    } else {
      continue;
    }
    if(ticks_before(start, *time)) {
      *time = start;
      next = (uint8_t)i;
    }
  }
  return next;
}

static bool
is_report(struct aggregate_mote *mote)
{
  const struct aggregate_heard *heard = &mote->heard;

  return heard->peer == mote->peer && heard->fresh &&
         heard->message.type == MESSAGE_REPORT &&
         heard->message.attempt < mote->place.size.tries;
}

static bool
within(uint32_t difference, uint32_t limit)
{
  return difference + limit <= 2 * limit;
}

static void
take_part(struct aggregate_mote *mote)
{
  const struct message *report = &mote->heard.message;

  if(report->part != mote->part || (report->part == 0 && report->attempt > 0)) {
    aggregate_note_trouble(mote);
  }
  if(report->part != mote->part) {
    return;
  }
  mote->part++;
  mote->more = report->more;
  if(report->epoch != mote->epoch) {
    mote->unused++;
  } else if(!scheme_merge(&mote->scheme, &mote->members, report->body,
                          report->body_len)) {
    mote->overlapping++;
  }
}

/* Learns from when a child's first try was, and finds its next appointment. */
static void
take_time(struct aggregate_mote *mote, struct aggregate_peer *child,
          uint32_t time)
{
  const struct schedule *schedule = &mote->schedule;
  uint32_t skew = time - child->at;

  parent_find_slot(mote, child, time + schedule->slot);
  bool steady =
      within(mote->appointment - time - schedule->period, schedule->slot);
  child->known = steady && child->steady && child->absent == 0 &&
                 within(skew, schedule->drift);
  child->skew = child->known ? (int32_t)skew : 0;
  child->steady = steady;
}

/* The delay counts from the child's own frame, which the echo names. */
void
parent_appoint(struct aggregate_mote *mote, enum message_type type,
               uint32_t turn)
{
  struct message message;

  message.type = type;
  message.epoch = mote->appointed_epoch;
  message.delay = mote->appointment - mote->heard.time;
  message.turn = mote->schedule.turn;
  message.period_s = mote->schedule.period_s;
  jobs_secure(mote, mote->peer, &message);
  jobs_send(mote, mote->heard.end + turn,
            mote->peers[mote->peer].place.channel);
}

void
parent_note_appointment(struct aggregate_mote *mote,
                        struct aggregate_peer *child)
{
  child->at = mote->appointment;
  child->turn = mote->schedule.turn;
  child->informed = true;
  child->absent = 0;
}

/* Listens that would touch are made one, or the radio's start would hide tries.
 */
static void
listen_for_try(struct aggregate_mote *mote, const struct aggregate_peer *child)
{
  const struct schedule *schedule = &mote->schedule;
  uint32_t width = mote->answers > 0 ? jobs_slack(schedule->tries)
                                     : guard(schedule, child, mote->attempt);
  uint32_t from = mote->time - width;

  if(2 * (width + RADIO_START_TICKS) > schedule->spacing) {
    for(; mote->attempt + 1 < mote->place.size.tries; mote->attempt++) {
      mote->time += schedule->spacing;
    }
  }
  jobs_listen(mote, RADIO_JOB_LISTEN, from, mote->time + width,
              child->place.channel);
}

void
parent_call_until(struct aggregate_mote *mote, uint32_t time)
{
  bool calling = false;

  for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
    calling |= mote->peers[i].calls > 0;
  }
  if(!calling || ticks_before(mote->calls_until, time)) {
    mote->calls_until = time;
  }
}

/* `time` is that of the try to come. */
bool
parent_serve(struct aggregate_mote *mote)
{
  struct aggregate_peer *child = &mote->peers[mote->peer];
  const struct schedule *schedule = &mote->schedule;
  const uint32_t spacing = schedule->spacing - schedule->turn + child->turn;

  STEPS_BEGIN(mote->task_steps);
  mote->answers = mote->attempt = mote->part = 0;
  mote->more = true;
  mote->time = child->at + (uint32_t)child->skew;
  while(parent_expects(child) && mote->attempt < mote->place.size.tries &&
        mote->answers < mote->place.size.tries &&
        (mote->more || (mote->trouble > 0 && mote->silences < SILENCES))) {
    JOBS_AWAIT(mote, listen_for_try(mote, child), is_report);
    if(jobs_heard(mote)) {
      mote->attempt = mote->heard.message.attempt;
      mote->time = mote->heard.time;
      take_part(mote);
      if(mote->answers++ == 0) {
        take_time(mote, child, mote->time - mote->attempt * spacing);
      }
      mote->silences = 0;
      STEPS_JOB(parent_appoint(
          mote, child->informed ? MESSAGE_ACK : MESSAGE_TERMS, child->turn));
      if(!jobs_sent(mote)) {
        aggregate_note_trouble(mote);
      }
    } else {
      mote->silences++;
    }
    mote->attempt++;
    mote->time += spacing;
  }
  if(mote->answers > 0) {
    parent_note_appointment(mote, child);
    STEPS_EXIT();
  }
  if(invited(mote, child)) {
    STEPS_JOB(jobs_wait(mote, invite_time(schedule, child)));
    parent_call_until(mote, aggregate_now(mote) + (child->absent < RECENT
                                                       ? 3 * schedule->spacing
                                                       : schedule->spacing));
    child->calls = UINT8_MAX;
  }
  child->absent += child->absent < UINT8_MAX;
  child->at += schedule->period + (uint32_t)child->skew;
  STEPS_END();
}
