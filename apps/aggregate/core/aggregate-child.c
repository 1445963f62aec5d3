#include "aggregate-child.h"

#include "aggregate-calls.h"
#include "aggregate-jobs.h"
#include "aggregate-log.h"
#include "aggregate-parent.h"
#include "aggregate-search.h"

/* A parent that has missed so many tries is likelier dead than the door idle.
 */
#define TRIES_BEFORE_DOOR 4

/* Appointments. */

static bool
keeps_up(struct aggregate_mote *mote, uint32_t turn)
{
  if(turn < mote->cost && turn != mote->refused_turn) {
    mote->refused_turn = turn;
    aggregate_log(mote, AGGREGATE_SLOW);
  }
  return turn >= mote->cost;
}

/* No honest appointment lies further ahead than a period and a few slots. */
static bool
is_appointment(struct aggregate_mote *mote)
{
  const struct message *message = &mote->heard.message;
  struct schedule offered;

  if(!jobs_is_reply(mote, mote->peer)) {
    return false;
  }
  if(message->type == MESSAGE_ACK) {
    return mote->peer == mote->parent &&
           message->delay / 2 <= mote->schedule.period;
  }
  return message->type == MESSAGE_TERMS && keeps_up(mote, message->turn) &&
         schedule_set(&offered, mote->place.size, message->turn,
                      message->period_s) &&
         message->delay / 2 <= offered.period;
}

static void
take_terms(struct aggregate_mote *mote, const struct message *terms)
{
  struct schedule *schedule = &mote->schedule;

  if(terms->turn != schedule->turn || terms->period_s != schedule->period_s) {
    schedule_set(schedule, mote->place.size, terms->turn, terms->period_s);
    for(unsigned i = mote->parents; i < mote->link.record.own.count; i++) {
      mote->peers[i].informed = false;
    }
  }
}

void
child_take_appointment(struct aggregate_mote *mote)
{
  const struct message *message = &mote->heard.message;

  if(message->type == MESSAGE_TERMS) {
    take_terms(mote, message);
  }
  aggregate_start_epoch(mote);
  mote->anchor = mote->sent.time + message->delay;
  mote->epoch = message->epoch;
  mote->misses = 0;
}

/* Reporting. */

static void
secure_report(struct aggregate_mote *mote, uint8_t attempt)
{
  struct message message;

  message.type = MESSAGE_REPORT;
  message.attempt = attempt;
  message.epoch = mote->epoch;
  message.part = mote->part;
  message.more = mote->part + 1 < mote->parts;
  jobs_secure(mote, mote->parent, &message);
  mote->secured = true;
}

static bool
open_door(struct aggregate_mote *mote)
{
  uint8_t places = calls_door_places(mote);
  uint32_t first = mote->sent.end + SCHEDULE_DOOR_TICKS, slack = jobs_slack(0);

  if(places > 0) {
    jobs_listen(mote, RADIO_JOB_LISTEN, first - slack,
                first + (places - 1U) * SCHEDULE_KNOCK_TICKS + slack,
                mote->place.channel);
  }
  return places > 0;
}

/*
 * Tries lie too close to secure one after the last has failed. In trouble the
 * next is secured while the reply is awaited, and otherwise one is left out.
 * Retries never go to another parent: the first may have the REPORT too.
 */
bool
child_report(struct aggregate_mote *mote)
{
  const struct schedule *schedule = &mote->schedule;

  STEPS_BEGIN(mote->task_steps);
  mote->peer = mote->parent;
  mote->time = mote->anchor;
  mote->secured = false;
  mote->part = mote->silences = 0;
  mote->parts = scheme_parts(members_count(&mote->members),
                             message_room(mote->link.port->mic_bytes));
  for(mote->attempt = 0;
      !(mote->knocked && mote->silences >= TRIES_BEFORE_DOOR) &&
      mote->attempt < mote->place.size.tries;
      mote->attempt++, mote->time += schedule->spacing) {
    if(!mote->secured) {
      if(ticks_before(mote->time, aggregate_now(mote) + schedule->turn)) {
        continue;
      }
      secure_report(mote, mote->attempt);
    }
    mote->secured = false;
    STEPS_JOB(jobs_send(mote, mote->time, mote->place.channel));
    if(!jobs_sent(mote)) {
      continue;
    }
    if(!mote->knocked && open_door(mote)) {
      STEPS_JOB();
      mote->knocked = mote->outcome->len > 0 || mote->outcome->garbled;
    }
    if(mote->trouble > 0 && mote->attempt + 1 < mote->place.size.tries &&
       (mote->outcome->len == 0 && !mote->outcome->garbled)) {
      secure_report(mote, mote->attempt + 1);
    }
    JOBS_AWAIT(mote, jobs_listen_for_reply(mote, schedule->turn),
               is_appointment);
    if(!jobs_heard(mote)) {
      mote->silences++;
      aggregate_note_trouble(mote);
    } else if(++mote->part < mote->parts) {
      mote->silences = 0;
      mote->secured = false;
    } else {
      mote->acknowledged = true;
      STEPS_EXIT();
    }
  }
  STEPS_END();
}

/* Joining. */

bool
child_is_invited(struct aggregate_mote *mote)
{
  const struct aggregate_heard *heard = &mote->heard;

  return heard->peer < mote->parents && heard->message.type == MESSAGE_INVITE &&
         keeps_up(mote, heard->message.turn);
}

static void
send_hello(struct aggregate_mote *mote)
{
  static const struct message hello = { .type = MESSAGE_HELLO };

  jobs_secure(mote, mote->peer, &hello);
  jobs_send(mote, mote->heard.end + mote->time, mote->place.channel);
}

static bool
is_terms(struct aggregate_mote *mote)
{
  return mote->heard.message.type == MESSAGE_TERMS && is_appointment(mote);
}

/* An INVITE may be a recording, but TERMS answer our HELLO. `time` is a turn.
 */
bool
child_join(struct aggregate_mote *mote)
{
  STEPS_BEGIN(mote->join_steps);
  mote->peer = mote->heard.peer;
  mote->time = mote->heard.message.turn;
  search_take_heart(mote);
  STEPS_JOB(send_hello(mote));
  if(!jobs_sent(mote)) {
    STEPS_EXIT();
  }
  JOBS_AWAIT(mote, jobs_listen_for_reply(mote, mote->time), is_terms);
  if(!jobs_heard(mote)) {
    STEPS_EXIT();
  }
  mote->acknowledged = mote->epoch != AGGREGATE_NO_EPOCH;
  child_take_appointment(mote);
  STEPS_JOB(send_hello(mote));
  jobs_sent(mote);

  bool moved = mote->parent != mote->peer;
  mote->parent = mote->peer;
  mote->tenure = 0;
  search_end(mote);
  parent_retime(mote);
  if(!mote->acknowledged) {
    aggregate_log(mote, AGGREGATE_JOIN);
    calls_start_wave(mote);
  } else if(moved) {
    aggregate_log(mote, AGGREGATE_PARENT);
  }
  STEPS_END();
}
