/*
 * One exclusive lock: its hand-off through Redis, and its recovery after Redis loses data.
 * See docs/contributing/verification.md. To run one search in an empty folder, where ./pan -r then shows a violation:
 *
 *   spin -DSTRICT=1 -a lock.pml && gcc -O2 -w -DSAFETY -DNOREDUCE -o pan pan.c && ./pan -n -w24
 *
 * -DSTRICT=1 is cdilock.strict-recovery, and -DSTRICT=0 the default settings within their promise's condition:
 * the first node to greet a new primary knows of every other.
 * -DWITHOUT=<guard> removes a guard. -DFIND=<event> makes that event an error, to show that it can happen.
 *
 * WAITING_OUT_THE_WINDOW  No acquire is sent in the window, or a waiter would enter before the holder reclaims.
 * RECORD_CHECK            The record is read behind each acquire, or a node would miss a FLUSHALL and enter at once.
 * LEASE_LIMIT             No lease is longer than the longest window, or a holder that is cut off would outlast it.
 * ROSTER                  The window stays open for every known node, for the same reason.
 * LATER_GRANT_CHECK       A reclaim yields to a later grant, or a former holder would replace the holder's entry.
 * ECHO_CHECK              A push counts only for the latest attempt, or a lease would count from a request that Redis
 *                         never saw, and outlast its entry.
 * OLD_ANSWER_CHECK        A node has not reclaimed while it may yet read an old primary's answer, or the window would
 *                         close before that grant is reclaimed.
 * EARLY_PUSH_CHECK        A push waits until its request is answered, or an emptied Redis could grant before the node
 *                         has seen the FLUSHALL.
 *
 * The model allows more than the code, which can hide no violation: any node that has asked may head the queue, no
 * tombstone stops a late request, and no answer or push is too old while its lease lasts.
 *
 * No node ever has to act, so each may be slow or cut off for any time, and a lost request is a step not taken.
 * Times count down in ticks. A variable is zeroed once nothing will read it, which keeps the search small.
 */
#define NODES  3
#define LOSSES 2
#define PAUSES 1
#define LEASE  3
#define OFFER  1
#define WINDOW (has(LEASE_LIMIT) -> LEASE : LEASE - 1)   /* at most; by default the roster can end it sooner */

mtype:guard = { NO_GUARD, WAITING_OUT_THE_WINDOW, RECORD_CHECK, LEASE_LIMIT, LATER_GRANT_CHECK, ECHO_CHECK,
                OLD_ANSWER_CHECK, ROSTER, EARLY_PUSH_CHECK };
mtype:event = { NO_EVENT, CLAIMED_OFFER, PUSHED_GRANT, RECLAIM, RECLAIM_OVER_STALE_ENTRY, LATE_ANSWER,
                EARLY_END_OF_WINDOW, THIRD_HOLDER_AFTER_ALL_FAULTS };
#ifndef WITHOUT
#define WITHOUT NO_GUARD
#endif
#ifndef FIND
#define FIND NO_EVENT
#endif
hidden byte holders, found, i;   /* scratch, and no part of a state */
#define has(guard)       (WITHOUT != guard)
#define note(event, now) found = (FIND == event && (now)); assert(!found)
#define max(a, b)        ((a) > (b) -> (a) : (b))
#define down(t)          t = max(t, 1) - 1

/* The entry in the lock's key. The lock is free when ttl is 0. */
#define HELD              0
#define OFFERED           1
#define OFFERED_IN_WINDOW 2
typedef Entry { byte id; byte kind; byte ttl; byte token };
Entry key, replica;
bool lagging;          /* the replica has stopped following, and `replica` is what it has */
bool recorded = true;  /* this primary has the record of greet.lua */
bool emptied;          /* connections that read an earlier record may still be open */
byte window, losses;

/* A node's one call. Its id is the node's number. */
#define IDLE    0
#define BIDDING 1
#define HOLDING 2      /* its lease is valid */
#define OVER    3
typedef Node {
  byte state;
  byte left;           /* of its lease, or for a bidder of the lease that a pushed grant would give it */
  byte token;          /* for a bidder, the token in a push or an answer that it has yet to read */
  bool unconfirmed     /* by default only: what it has is from an earlier primary, so the roster awaits it */
};
Node node[NODES];
byte pauses, paused = NODES;
byte asked;            /* what is left of the lease in the answer that the paused node has yet to read */

#define me         node[_pid]
#define isMine     (key.ttl > 0 && key.id == _pid)
#define holds(n)   (node[n].state == HOLDING)
#define hasHeld(n) (node[n].state >= HOLDING && node[n].token > 0)
#define mayHold(n) (node[n].state != OVER && node[n].token > 0)
#define connected  (recorded || emptied)
#define mayAsk     (recorded && (window == 0 || !has(WAITING_OUT_THE_WINDOW)))

/* ---- Redis ---- */

#define put(e, who, what, lasts, t) e.token = t; e.id = who; e.kind = what; e.ttl = lasts
#define copy(to, from)              put(to, from.id, from.kind, from.ttl, from.token)
#define clear(e)                    put(e, 0, HELD, 0, 0)

/* Tokens rise. Only their order matters, so a new one is just above all that anyone still has. */
#define nextToken (max(max(node[0].token, node[1].token), max(node[2].token, replica.token)) + 1)

/* advance() of state.lua, and push.lua. The queue is left open: any node that has ever asked may be at its head. */
inline offerTo(n) {
  connected && key.ttl == 0 && node[n].state != IDLE ->
  put(key, n, (window > 0 -> OFFERED_IN_WINDOW : OFFERED), OFFER, nextToken);
  if
  :: skip   /* its push only makes the node ask again, which it may do at any time */
  :: key.ttl = LEASE;
     if :: node[n].state == BIDDING && node[n].left > 0 && node[n].token == 0 -> node[n].token = key.token :: else fi
  fi
}

inline acquireLua() {
  if
  :: key.ttl == 0 -> put(key, _pid, HELD, LEASE, nextToken)
  :: isMine -> key.kind = HELD; key.ttl = LEASE
  :: else
  fi
}

/* On a connection from before a FLUSHALL, an earlier window may be open. */
#define renewLuaAgrees   (isMine && key.token == me.token)
#define reclaimLuaAgrees ((window > 0 || emptied) && (key.ttl == 0 || key.id == _pid || key.token < me.token \
                          || key.kind == OFFERED_IN_WINDOW || !has(LATER_GRANT_CHECK)))

/* ---- A node ---- */

inline hold(lease) {
  me.state = HOLDING; me.left = lease;
  holders = holds(0) + holds(1) + holds(2);
  assert(holders <= 1);   /* EXCLUSION */
  note(THIRD_HOLDER_AFTER_ALL_FAULTS, hasHeld(0) && hasHeld(1) && hasHeld(2) && losses == LOSSES && pauses == PAUSES)
}

inline end(n) {
  node[n].token = (holds(n) -> node[n].token : 0); node[n].state = OVER; node[n].left = 0; node[n].unconfirmed = false
}

/* Redis has said yes. The answer is read at once, or after a pause, or never. */
inline answer() {
  me.unconfirmed = false;
  if
  :: me.token = key.token; hold(LEASE)
  :: pauses < PAUSES -> me.token = key.token; pauses++; paused = _pid; asked = LEASE
  :: skip
  fi
}

inline forgetPush(n) { node[n].left = 0; node[n].token = 0; node[n].unconfirmed = false }

/* The nodes are alike, so they start in order. */
#define mayBid (me.state == BIDDING || (me.state == IDLE && (_pid == 0 || node[max(_pid, 1) - 1].state != IDLE)))

active [NODES] proctype aNode() {
  do
  :: atomic { paused != _pid -> if

     /* Bid sends an attempt. Only the first can lead to a pushed grant. */
     :: mayBid && mayAsk ->
        forgetPush(_pid);
        if
        :: key.ttl == 0 || isMine ->
           note(CLAIMED_OFFER, isMine && key.kind == OFFERED); me.state = BIDDING; acquireLua(); answer()
        :: else -> me.left = (me.state == IDLE -> LEASE : 0); me.state = BIDDING
        fi

     /* It sends one to a Redis that was emptied. Batch reads the record behind it, and drops the answer.
        A push that comes first waits for that answer. */
     :: mayBid && emptied ->
        if :: me.state == IDLE && key.ttl > 0 && !has(EARLY_PUSH_CHECK) -> me.left = LEASE :: else fi;
        me.state = BIDDING; acquireLua();
        if :: isMine && !has(RECORD_CHECK) -> answer() :: else fi

     /* A later attempt leaves, and does not arrive. Bid.pushed refuses a push that echoes the earlier one. */
     :: me.state == BIDDING && me.left > 0 && mayAsk ->
        if :: has(ECHO_CHECK) -> forgetPush(_pid) :: else -> me.left = LEASE fi

     /* Bid.pushed takes a grant. It counts from the request. */
     :: me.state == BIDDING && me.token > 0 -> hold(me.left); note(PUSHED_GRANT, true)

     /* Grants.renew, and the reclaim that RedisStore sends if that finds nothing. Either may run after the end. */
     :: hasHeld(_pid) && connected && (renewLuaAgrees || reclaimLuaAgrees) ->
        note(RECLAIM, holds(_pid) && !emptied && key.ttl == 0);
        note(RECLAIM_OVER_STALE_ENTRY, holds(_pid) && !emptied && key.ttl > 0 && !isMine && key.kind == HELD);
        put(key, _pid, HELD, LEASE, me.token);
        if :: holds(_pid) -> answer() :: else fi

     /* The caller leaves, gives up or is told of a loss. Its release may run at any later time, never, or twice. */
     :: me.state == BIDDING || me.state == HOLDING -> end(_pid)
     :: me.state == OVER && connected && isMine -> clear(key)

     /* An attempt that the node has given up on runs late. Tombstones, which stop some of these, are left out. */
     :: me.state >= HOLDING && (mayAsk || emptied) -> acquireLua()
     fi }

  /* The pause stops one thread, and another greets the new primary and finds nothing to renew. Unless the node
     counts the answer that it has yet to read, it tells the roster that it has reclaimed all. */
  :: d_step { !has(OLD_ANSWER_CHECK) && paused == _pid && recorded && me.unconfirmed -> me.unconfirmed = false }

  /* The pause ends. Validity counts from the request, and a lease that has run out stays lost. */
  :: atomic { paused == _pid ->
       if :: mayHold(_pid) && asked > 0 -> hold(asked); note(LATE_ANSWER, asked < LEASE) :: else fi;
       paused = NODES; asked = 0 }
  od
}

/* ---- Time and faults ---- */

/* No node is awaited. A real node says so some time later, and nothing but another loss makes it untrue. */
#define allHaveReclaimed (!(node[0].unconfirmed || node[1].unconfirmed || node[2].unconfirmed))

inline age(e) { if :: e.ttl > 1 -> e.ttl-- :: else -> clear(e) fi }

inline tick() {
  age(key); age(replica); down(window); down(asked);
  for (i : 0 .. NODES - 1) {
    down(node[i].left);
    if
    :: node[i].left == 0 && holds(i) -> end(i)
    :: node[i].left == 0 && node[i].state == BIDDING && (paused != i || asked == 0) -> forgetPush(i)
    :: else
    fi
  }
}

/* A push of the old primary may still arrive. Bid.distrustPushes refuses those of the new one. */
inline afterLoss() {
  for (i : 0 .. NODES - 1) {
    if :: mayHold(i) -> node[i].unconfirmed = !STRICT :: else -> node[i].left = 0 fi
  };
  losses++; recorded = false; window = 0
}

active proctype world() {
  do
  :: d_step { tick(); skip /* a d_step cannot end in a loop */ }
  :: atomic { offerTo(0) }
  :: atomic { offerTo(1) }
  :: atomic { offerTo(2) }

  /* The first node greets the primary. */
  :: d_step { !recorded -> recorded = true; window = WINDOW; key.kind = (key.kind == HELD -> HELD : OFFERED) }

  /* roster.lua closes the window for good. Its least length only helps nodes that nobody knew of, and is left out. */
  :: d_step { !STRICT && window > 0 && (allHaveReclaimed || !has(ROSTER)) ->
       note(EARLY_END_OF_WINDOW, holds(0) && window > 1); window = 0 }

  :: d_step { !lagging && losses < LOSSES -> lagging = true; copy(replica, key) }
  :: atomic { losses < LOSSES ->
       if
       :: clear(key); emptied = false                      /* a restart */
       :: lagging -> copy(key, replica); emptied = false   /* a failover */
       :: clear(key); emptied = true                       /* a FLUSHALL */
       fi;
       d_step { afterLoss() };
       if :: lagging && losses < LOSSES :: lagging = false; clear(replica) fi }
  od
}
