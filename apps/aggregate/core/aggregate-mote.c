#include "aggregate-mote.h"

#include "aggregate-calls.h"
#include "aggregate-child.h"
#include "aggregate-jobs.h"
#include "aggregate-log.h"
#include "aggregate-parent.h"
#include "aggregate-search.h"
#include "wire-bytes.h"

#include <string.h>

/* Lets the invitations reach every mote of a small cluster before its slot. */
#define START_DELAY (3 * TICKS_PER_SECOND)
/*
 * More than an epoch uses. Also more than the epochs that the deepest mote
 * counts on once the aggregator has gone, whose numbers so never come again.
 */
#define RESERVED_COUNTERS 300
/* The way of a REPORT and its reply through the framer and the SPI bus. */
#define HANDLING_CYCLES(report_bytes) (7000U + 80U * (report_bytes))
/* What each further part of a REPORT adds to the tries that all parts share. */
#define TRIES_A_PART 4
/* The door with all its places, and what lies between it and the reply. */
#define DOOR_TICKS                                                             \
  (SCHEDULE_DOOR_TICKS + SCHEDULE_KNOCK_PLACES * SCHEDULE_KNOCK_TICKS +        \
   RADIO_START_TICKS)

/* Starting. */

/* A key that no cache holds makes this the worst case. */
static uint32_t
time_cipher(struct aggregate_mote *mote, uint8_t message_len, bool forward)
{
  const struct pairwise_header header = { 0 };
  uint8_t key[PAIRWISE_KEY_BYTES] = { message_len, forward };
  uint8_t mic[PAIRWISE_MAX_MIC_BYTES];

  wire_put32(key + 2, mote->link.counter.next);
  uint32_t start = aggregate_now(mote);
  pairwise_crypt(&mote->port->link, key, &header, mote->job.frame,
                 PAIRWISE_ECHO_BYTES + message_len, mic, forward);
  return aggregate_now(mote) - start;
}

static uint32_t
longer(uint32_t a, uint32_t b)
{
  return a > b ? a : b;
}

/*
 * In a turn, a parent verifies a REPORT and secures its reply. Its child minds
 * its door, and secures the next try.
 */
static uint32_t
measure_cost(struct aggregate_mote *mote)
{
  uint8_t longest =
      MESSAGE_REPORT_HEAD_BYTES + message_room(mote->link.port->mic_bytes);
  uint32_t verify = time_cipher(mote, longest, false);
  uint32_t reply = time_cipher(mote, MESSAGE_TERMS_BYTES, true);
  uint32_t retry = time_cipher(mote, longest, true);

  return longer(verify + reply + RADIO_START_TICKS +
                    HANDLING_CYCLES(longest) / mote->port->cycles_per_tick,
                retry + DOOR_TICKS);
}

static void
read_place(struct aggregate_mote *mote)
{
  const struct key_record *record = &mote->link.record;
  uint8_t mic_bytes = mote->link.port->mic_bytes;

  place_read(&mote->place, &record->own);
  mote->place.size.mic_bytes = mic_bytes;
  mote->place.size.tries +=
      TRIES_A_PART *
      (scheme_parts(place_motes(record) - 1, message_room(mic_bytes)) - 1);
  for(unsigned i = 0; i < record->own.count; i++) {
    struct aggregate_peer *peer = &mote->peers[i];
    place_read_link(&peer->place, &record->own, &record->neighbours[i]);
    peer->absent = UINT8_MAX;
    mote->parents += peer->place.rank < record->own.rank;
  }
}

/* The aggregator's schedule is the cluster's. Any other is a guess at that. */
static bool
plan(struct aggregate_mote *mote)
{
  uint32_t turn = mote->cost + mote->cost / 8;
  uint16_t period_s = mote->place.period_s;

  mote->needed_period_s = schedule_needed_period(mote->place.size, turn);
  if(period_s < mote->needed_period_s &&
     !(mote->place.strict && aggregate_is_root(mote))) {
    period_s = mote->needed_period_s;
  }
  return schedule_set(&mote->schedule, mote->place.size, turn, period_s);
}

void
aggregate_start(struct aggregate_mote *mote, const struct aggregate_port *port)
{
  memset(mote, 0, sizeof(*mote));
  mote->port = port;
  bool keyed = pairwise_start(&mote->link, &port->link) == PAIRWISE_KEYED;

  mote->cost = keyed ? measure_cost(mote) : 0;
  aggregate_log(mote, AGGREGATE_LINK_STATUS);
  if(!keyed) {
    return;
  }
  aggregate_log(mote, AGGREGATE_BUILD);
  if(!scheme_open(&mote->scheme, &mote->link)) {
    aggregate_log(mote, AGGREGATE_OLD_RECORD);
    return;
  }
  read_place(mote);
  if(!plan(mote)) {
    aggregate_log(mote, AGGREGATE_UNFIT);
    return;
  }
  mote->running = true;
  mote->parent = AGGREGATE_NO_PEER;
  mote->random = (uint16_t)(mote->link.record.own.address * 40503U);
  aggregate_start_epoch(mote);
  if(aggregate_is_root(mote)) {
    mote->epoch = mote->link.counter.next;
    mote->anchor = (uint32_t)(aggregate_now(mote) + START_DELAY +
                              mote->place.size.slots * mote->schedule.slot);
    aggregate_log(mote, AGGREGATE_SCHEDULE);
    parent_retime(mote);
    calls_start_wave(mote);
  } else {
    mote->misses = AGGREGATE_LOST_AFTER;
    mote->anchor = aggregate_now(mote) + mote->schedule.period;
    search_plan(mote, 0);
  }
}

/* The mote's own slot. */

/* A child's slot may be under way at the right moment, so this is earlier. */
static bool
sensor_is_due(const struct aggregate_mote *mote, uint32_t *time)
{
  if(mote->port->start_sensor == NULL || mote->place.test || mote->sensing ||
     mote->epoch == AGGREGATE_NO_EPOCH) {
    return false;
  }
  uint32_t start = mote->anchor - mote->schedule.lead - mote->schedule.slot -
                   mote->port->sensor_ticks;
  if(ticks_before(*time, start)) {
    return false;
  }
  *time = start;
  return true;
}

static void
take_reading(struct aggregate_mote *mote)
{
  const struct key_record_header *own = &mote->link.record.own;
  const struct aggregate_request request = { own->address, mote->epoch,
                                             mote->place.test };
  int16_t reading;

  if(mote->port->read_sensor(mote->port->link.context, &request, &reading) &&
     scheme_add(&mote->scheme, &mote->link, mote->epoch, reading)) {
    aggregate_log_reading(mote, reading);
  } else {
    members_remove(&mote->members, own->rank);
    aggregate_log(mote, AGGREGATE_GAP);
  }
}

/*
 * Each epoch uses up a counter value, so its number stays below the counter,
 * and the numbers after a reboot are above all earlier ones.
 */
static void
close_cluster_epoch(struct aggregate_mote *mote)
{
  uint32_t spent;

  if(pairwise_take_counter(&mote->link, &spent)) {
    take_reading(mote);
    aggregate_log(mote, AGGREGATE_RESULT);
  }
}

/* Goes on to the next epoch by its own clock. */
static void
run_free(struct aggregate_mote *mote)
{
  mote->anchor += mote->schedule.period;
  if(!aggregate_is_root(mote) && mote->misses < AGGREGATE_LOST_AFTER) {
    aggregate_log(mote, AGGREGATE_MISSED);
    if(++mote->misses == AGGREGATE_LOST_AFTER) {
      aggregate_log(mote, AGGREGATE_LOST);
      mote->epoch = AGGREGATE_NO_EPOCH;
    }
  } else if(mote->search.wide) {
    /* It is deaf in its own slot, which must not stay where an INVITE is. */
    mote->anchor += 2 * mote->schedule.spacing;
  }
  mote->epoch += mote->epoch != AGGREGATE_NO_EPOCH;
  aggregate_start_epoch(mote);
}

static bool
reports(const struct aggregate_mote *mote)
{
  return !aggregate_is_root(mote) && mote->misses < AGGREGATE_LOST_AFTER;
}

/* Leaves the slot that has passed in `time`, and its epoch in `ended`. */
static void
turn_epoch(struct aggregate_mote *mote)
{
  mote->time = mote->anchor;
  mote->ended = mote->epoch;
  if(mote->acknowledged) {
    child_take_appointment(mote);
  } else {
    run_free(mote);
  }
  mote->tenure +=
      mote->tenure < 2 * SEARCH_HOMECOMING ? 1 : 1 - SEARCH_HOMECOMING;
  mote->trouble -= mote->trouble > 0;
  if(mote->knocked) {
    calls_answer_door(mote, mote->time + mote->schedule.slot);
  }
  if(!aggregate_is_root(mote)) {
    search_plan(mote, mote->time);
  }
  parent_retime(mote);
}

/* Does whatever is due next: a child's slot, its own, a search or a call. */
static bool
run(struct aggregate_mote *mote)
{
  STEPS_BEGIN(mote->main_steps);
  while(mote->link.status == PAIRWISE_KEYED) {
    mote->due = mote->anchor - mote->schedule.lead;
    uint8_t child = parent_next_child(mote, &mote->due);
    bool sensor_first = sensor_is_due(mote, &mote->due);
    uint32_t free_until = mote->due;
    bool searching = search_next(mote, &free_until);

    /* The next slot may have the only door, so the log waits for that. */
    if(mote->unlogged && (!searching || mote->search.wide)) {
      mote->unlogged = false;
      aggregate_log(mote, AGGREGATE_EPOCH_END);
      pairwise_prepare(&mote->link, RESERVED_COUNTERS);
      continue;
    }
    mote->peer = calls_next(mote, mote->search.wide ? mote->due : free_until);
    if(mote->peer != AGGREGATE_NO_PEER) {
      STEPS_RUN(calls_make(mote));
    } else if(searching) {
      STEPS_RUN(search_run(mote));
    } else if(sensor_first) {
      STEPS_JOB(jobs_wait(mote, mote->due));
      mote->port->start_sensor(mote->port->link.context);
      mote->sensing = true;
    } else if(child != AGGREGATE_NO_PEER) {
      mote->peer = child;
      STEPS_RUN(parent_serve(mote));
    } else {
      STEPS_JOB(jobs_wait(mote, mote->due));
      mote->acknowledged = mote->knocked = mote->reported = false;
      if(aggregate_is_root(mote)) {
        close_cluster_epoch(mote);
      } else if(reports(mote)) {
        if(mote->epoch != AGGREGATE_NO_EPOCH) {
          take_reading(mote);
        }
        STEPS_RUN(child_report(mote));
        mote->reported = true;
      }
      mote->sensing = false;
      turn_epoch(mote);
      if(mote->reported && search_expects_invite(mote)) {
        STEPS_RUN(search_own_slot(mote));
      }
      mote->unlogged = true;
    }
  }
  STEPS_END();
}

const struct radio_job *
aggregate_next(struct aggregate_mote *mote, const struct radio_outcome *outcome)
{
  mote->outcome = outcome;
  if(mote->running && (!run(mote) || mote->link.status != PAIRWISE_KEYED)) {
    mote->running = false;
    aggregate_log(mote, AGGREGATE_LINK_STATUS);
  }
  if(!mote->running) {
    mote->job.kind = RADIO_JOB_NONE;
  }
  return &mote->job;
}
