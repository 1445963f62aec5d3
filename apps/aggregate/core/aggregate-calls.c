#include "aggregate-calls.h"

#include "aggregate-jobs.h"
#include "aggregate-parent.h"

/* Outlasts the second within which motes that are switched on together boot. */
#define WAVE_TICKS (5 * TICKS_PER_SECOND / 4)
#define WAVE_TRIES 32U
#define CALL_TURNS 3U
/* Unconfirmed TERMS may well have arrived, and then calls only disturb. */
#define CALLS_AFTER_TERMS 12
/* So many calls follow each other closely. */
#define HASTY_CALLS 3

void
calls_start_wave(struct aggregate_mote *mote)
{
  parent_call_until(mote, (uint32_t)(aggregate_now(mote) + WAVE_TICKS +
                                     WAVE_TRIES * mote->schedule.spacing));
  for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
    struct aggregate_peer *child = &mote->peers[i];
    child->calls =
        !parent_expects(child) && child->place.invites ? UINT8_MAX : 0;
  }
}

static bool
may_knock(const struct aggregate_peer *child)
{
  return child->absent > 0 && !child->place.invites;
}

uint8_t
calls_door_places(const struct aggregate_mote *mote)
{
  uint8_t places = 0;

  for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
    const struct aggregate_peer *child = &mote->peers[i];
    if(may_knock(child) && child->place.stagger >= places) {
      places = child->place.stagger + 1;
    }
  }
  return mote->epoch != AGGREGATE_NO_EPOCH ? places : 0;
}

void
calls_answer_door(struct aggregate_mote *mote, uint32_t time)
{
  parent_call_until(mote, time);
  for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
    if(may_knock(&mote->peers[i])) {
      mote->peers[i].calls = UINT8_MAX;
    }
  }
}

static bool
first_call(const struct aggregate_peer *child)
{
  return child->calls == UINT8_MAX;
}

/*
 * Chance keeps callers from meeting time and again: 8 ms of it, and later 62.
 * Only a first choice's first call needs none.
 */
static uint16_t
pause_unit(const struct aggregate_peer *child)
{
  if(first_call(child) && child->place.stagger == 0) {
    return 0;
  }
  return child->calls > UINT8_MAX - HASTY_CALLS ? 1 : 8;
}

uint8_t
calls_next(struct aggregate_mote *mote, uint32_t time)
{
  unsigned count = mote->link.record.own.count, next = count;

  /* Children take turns. */
  for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
    if(mote->peers[i].calls > 0 &&
       (next == count ||
        (next <= mote->last_called && i > mote->last_called))) {
      next = i;
    }
  }
  if(next == count) {
    return AGGREGATE_NO_PEER;
  }
  uint32_t now = aggregate_now(mote);
  if(!ticks_before(now, mote->calls_until)) {
    for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
      mote->peers[i].calls = 0;
    }
    return AGGREGATE_NO_PEER;
  }
  const struct aggregate_peer *child = &mote->peers[next];
  uint32_t end = now + mote->schedule.spacing + UINT8_MAX * pause_unit(child);
  if(ticks_before(time, first_call(child) ? now : end)) {
    return AGGREGATE_NO_PEER;
  }
  return mote->last_called = (uint8_t)next;
}

static bool
is_hello(struct aggregate_mote *mote)
{
  return mote->heard.message.type == MESSAGE_HELLO &&
         jobs_is_reply(mote, mote->peer);
}

static void
invite(struct aggregate_mote *mote, const struct aggregate_peer *child)
{
  struct message message;

  message.type = MESSAGE_INVITE;
  message.turn = mote->schedule.turn;
  jobs_secure(mote, mote->peer, &message);
  mote->random = (uint16_t)(mote->random * 25173U + 13849U);
  uint32_t pause = (uint8_t)wire_swap(mote->random) * pause_unit(child);
  jobs_send(mote, aggregate_now(mote) + JOBS_READY_TICKS + pause,
            child->place.channel);
}

/* A second HELLO confirms the TERMS, and only ends the calls. */
bool
calls_make(struct aggregate_mote *mote)
{
  struct aggregate_peer *child = &mote->peers[mote->peer];
  const struct schedule *schedule = &mote->schedule;

  STEPS_BEGIN(mote->task_steps);
  STEPS_JOB(invite(mote, child));
  child->calls--;
  if(!jobs_sent(mote)) {
    STEPS_EXIT();
  }
  JOBS_AWAIT(mote, jobs_listen_for_reply(mote, schedule->turn), is_hello);
  if(!jobs_heard(mote)) {
    STEPS_EXIT();
  }
  parent_call_until(mote, mote->heard.end + 2 * CALL_TURNS * schedule->spacing);
  parent_find_slot(mote, child,
                   mote->heard.end + CALL_TURNS * schedule->spacing);
  STEPS_JOB(parent_appoint(mote, MESSAGE_TERMS, schedule->turn));
  if(!jobs_sent(mote)) {
    STEPS_EXIT();
  }
  parent_note_appointment(mote, child);
  child->steady = child->known = false;
  child->skew = 0;
  JOBS_AWAIT(mote, jobs_listen_for_reply(mote, schedule->turn), is_hello);
  child->calls = jobs_heard(mote) ? 0 : CALLS_AFTER_TERMS;
  STEPS_END();
}
