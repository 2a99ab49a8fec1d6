/*
 * One exclusive lock: its hand-off through Redis, and its recovery after Redis loses data. See docs/model.md.
 *
 * -DSTRICT=1 is cdilock.strict-recovery, and -DSTRICT=0 the default settings within their promise's conditions.
 * -DWITHOUT=<guard> removes a guard. -DFIND=<event> makes that event an error, to show that it can happen.
 *
 * No node ever has to act, so each may be slow or cut off for any time, and a lost request is a step not taken.
 * Times count down in ticks. A variable is zeroed once nothing will read it, which keeps the search small.
 */
#define NODES  3
#define LOSSES 2
#define PAUSES 1
#define LEASE  2
#define OFFER  1
#define WINDOW (STRICT -> LEASE : 1)

mtype:guard = { NO_GUARD, WAITING_OUT_THE_WINDOW, RECORD_CHECK, LATER_GRANT_CHECK, ECHO_CHECK };
mtype:event = { NO_EVENT, GRANT, CLAIMED_OFFER, PUSHED_GRANT, RECLAIM, RECLAIM_OVER_STALE_ENTRY, LATE_ANSWER,
                GRANT_AFTER_ALL_FAULTS };
#ifndef WITHOUT
#define WITHOUT NO_GUARD
#endif
#ifndef FIND
#define FIND NO_EVENT
#endif
#define has(guard)       (WITHOUT != guard)
#define note(event, now) assert(!(FIND == event && (now)))
#define max(a, b)        ((a) > (b) -> (a) : (b))
#define down(t)          t = max(t, 1) - 1

/* The lock's key. It is free when ttl is 0. */
#define HELD      0
#define OFFERED   1
#define OLD_OFFER 2   /* made before the window opened */
typedef Key { byte id; byte kind; byte ttl; byte token; byte queue /* a bit for each id with a place */ };
Key key, replica;
bool lagging;         /* the replica has stopped following, and `replica` is what it has */

/* The record of greet.lua. */
#define NONE    0
#define FOREIGN 1
#define OWN     2
byte record, window, losses, pauses;

/* A node's one call. Its id is the node's number. */
#define IDLE    0
#define BIDDING 1
#define HOLDING 2
#define OVER    3
/* A node's connection. */
#define NEVER   0     /* it has greeted no primary */
#define BROKEN  1     /* it greeted an earlier one */
#define EMPTIED 2     /* it is open, but the record that it read is gone */
#define GREETED 3
typedef Node {
  byte state; byte link;
  byte wait;          /* what is left of the window that it read */
  byte left;          /* the lease, counted from its latest request */
  byte token;
  bool mayReclaim;    /* its grant was last confirmed before it first greeted this primary */
  bool pushable;      /* a pushed grant would count */
  byte push           /* the token of a pushed grant that is on its way */
};
Node node[NODES];
byte firstAttempt;    /* a bit for each place that is still from attempt 1, with an id that asks for its whole lease */
byte asked;           /* the lease, counted from the request whose answer a paused node has yet to read */
byte answer;          /* the token in that answer */
byte paused = NODES;

#define me        node[_pid]
#define flag(n)   (1 << (n))
#define isMine    (key.ttl > 0 && key.id == _pid)
#define connected (me.link >= EMPTIED)
#define mayAsk    (connected && (me.wait == 0 || !has(WAITING_OUT_THE_WINDOW)))
#define valid(n)  (node[n].state == HOLDING && node[n].left > 0)
#define known(n)  max(node[n].token, node[n].push)

/* ---- Redis ---- */

inline put(k, i, what, lasts, t) { k.id = i; k.kind = what; k.ttl = lasts; k.token = t }
inline copy(to, from)            { put(to, from.id, from.kind, from.ttl, from.token); to.queue = from.queue }
inline clear(k)                  { put(k, 0, HELD, 0, 0); k.queue = 0 }
inline unqueue(n)                { key.queue = key.queue & ~flag(n); firstAttempt = firstAttempt & ~flag(n) }

/* Tokens rise. Only their order matters, so a new one is just above all that anyone still has. */
inline grant(n, what, lasts) {
  top = max(replica.token, answer);
  for (i : 0 .. NODES - 1) { top = max(top, known(i)) };
  put(key, n, what, lasts, top + 1); unqueue(n); top = 0; i = 0
}

/* state.lua and push.lua. Any place may be the head, and any may have lapsed. */
inline offerTo(n) {
  key.ttl == 0 && (key.queue & flag(n)) && n != _pid ->
  if
  :: grant(n, OFFERED, OFFER)   /* its push only makes the node ask again, which it may do at any time */
  :: firstAttempt & flag(n) -> grant(n, OFFERED, LEASE);
     node[n].push = (node[n].state == BIDDING && node[n].link == GREETED -> key.token : node[n].push)
  fi
}
inline advance() { if :: offerTo(0) :: offerTo(1) :: offerTo(2) :: skip fi }

inline acquireLua() {
  advance();
  if :: key.ttl == 0 -> grant(_pid, HELD, LEASE) :: else fi;
  if
  :: isMine -> key.kind = HELD; key.ttl = LEASE
  :: else -> key.queue = key.queue | flag(_pid)
  fi
}

inline releaseLua() { if :: isMine -> put(key, 0, HELD, 0, 0) :: else -> unqueue(_pid) fi; advance() }

inline renewOrReclaimLua() {
  if
  :: isMine && key.token == me.token -> key.kind = HELD; key.ttl = LEASE; yes = true
  :: else ->
     if
     :: me.mayReclaim && me.wait > 0 && (key.ttl == 0 || key.id == _pid || key.token < me.token
          || key.kind == OFFERED || !has(LATER_GRANT_CHECK)) ->
        note(RECLAIM, valid(_pid) && key.ttl == 0);
        note(RECLAIM_OVER_STALE_ENTRY, valid(_pid) && key.ttl > 0 && key.id != _pid && key.kind == HELD);
        put(key, _pid, HELD, LEASE, me.token); yes = true
     :: else
     fi
  fi
}

/* ---- A node ---- */

inline hold(t, lease) {
  me.state = HOLDING; me.token = t; me.left = lease; me.mayReclaim = false; me.pushable = false; me.push = 0;
  assert(valid(0) + valid(1) + valid(2) <= 1);   /* EXCLUSION: only this step makes or lengthens a valid lease */
  note(GRANT_AFTER_ALL_FAULTS, valid(_pid) && losses == LOSSES && pauses == PAUSES && node[NODES - 1].state == HOLDING)
}

inline end() { me.state = OVER; me.left = 0; me.pushable = false; me.push = 0 }

/* The answer "it is yours, with token t" is read at once, or lost, or read after a pause. */
inline answered(t) {
  if
  :: hold(t, LEASE); note(GRANT, valid(_pid))
  :: me.pushable = false
  :: pauses < PAUSES -> pauses++; paused = _pid; answer = t; asked = LEASE
  fi
}

active [NODES] proctype aNode() {
  byte i, top; bool yes, wasOffer;
  do
  :: atomic { paused != _pid -> if

     /* Greeter and greet.lua. By default, a new node may not be the first at a primary that has lost its record. */
     :: me.link != GREETED && (STRICT || losses == 0 || me.link == BROKEN || record != NONE) ->
        if
        :: record != OWN && (STRICT || me.link == BROKEN || record == FOREIGN) ->
           window = WINDOW; key.kind = (key.kind == OFFERED -> OLD_OFFER : key.kind)
        :: else
        fi;
        me.mayReclaim = (me.link == EMPTIED -> me.mayReclaim : me.token > 0);
        record = OWN; me.link = GREETED; me.wait = window; me.pushable = false

     /* Bid sends an attempt. The nodes are alike, so they start in order. */
     :: mayAsk && (me.state == BIDDING || (me.state == IDLE && (_pid == 0 || node[max(_pid, 1) - 1].state != IDLE))) ->
        if
        :: me.state == IDLE && !STRICT -> me.pushable = true; firstAttempt = firstAttempt | flag(_pid)
        :: else -> me.pushable = me.pushable && !has(ECHO_CHECK); firstAttempt = firstAttempt & ~flag(_pid)
        fi;
        me.state = BIDDING; me.left = (me.pushable -> LEASE : 0); wasOffer = isMine && key.kind != HELD;
        acquireLua();
        if
        :: isMine && (me.link == GREETED || !has(RECORD_CHECK)) ->   /* Batch reads the record behind the request */
           answered(key.token); note(CLAIMED_OFFER, wasOffer && valid(_pid))
        :: else
        fi;
        wasOffer = false

     /* Bid.pushed */
     :: me.push > 0 ->
        if
        :: me.pushable && me.left > 0 -> hold(me.push, me.left); note(PUSHED_GRANT, valid(_pid))
        :: else -> me.push = 0
        fi

     /* Grants.renew, and the reclaim that RedisStore sends if that finds nothing. */
     :: connected && valid(_pid) ->
        renewOrReclaimLua();
        if :: yes -> yes = false; answered(me.token) :: else -> end() fi

     /* The caller leaves or gives up. Its release may run at any later time, never, or twice. */
     :: me.state == BIDDING || me.state == HOLDING -> end()
     :: connected && me.state == OVER -> releaseLua()

     /* A request that the node has given up on runs late. Tombstones, which stop some of these, are left out. */
     :: mayAsk && me.state >= HOLDING -> acquireLua()
     :: connected && me.state == OVER && me.token > 0 -> renewOrReclaimLua(); yes = false
     fi }

  /* The pause ends. Validity counts from the request, and a lease that has run out stays lost. */
  :: atomic { paused == _pid ->
       if
       :: asked > 0 && (me.state == BIDDING || valid(_pid)) -> hold(answer, asked); note(LATE_ANSWER, asked < LEASE)
       :: else -> me.pushable = false
       fi;
       paused = NODES; answer = 0; asked = 0 }
  od
}

/* ---- Time and faults ---- */

/* The default promise is for a holder that reaches the new primary within the window, so time waits for one. */
#define mayHold(n)  (valid(n) || (node[n].push > 0 && node[n].pushable && node[n].left > 0) || (paused == n && asked > 0))
#define isLate(n)   (mayHold(n) && (node[n].link == BROKEN || node[n].mayReclaim))
#define timeMayPass (STRICT || window != 1 || !(isLate(0) || isLate(1) || isLate(2)))

inline age(k) { if :: k.ttl > 1 -> k.ttl-- :: else -> put(k, 0, HELD, 0, 0) fi }

inline newPrimary() {
  for (i : 0 .. NODES - 1) { node[i].link = (node[i].link == NEVER -> NEVER : BROKEN); node[i].wait = 0 };
  firstAttempt = 0
}

active proctype world() {
  byte i;
  do
  :: d_step { timeMayPass ->
       age(key); age(replica); down(window); down(asked);
       for (i : 0 .. NODES - 1) { down(node[i].left); down(node[i].wait) };
       i = 0 }
  :: d_step { !lagging && losses < LOSSES && record == OWN -> lagging = true; copy(replica, key) }
  :: atomic { losses < LOSSES ->
       if
       :: clear(key); record = NONE; newPrimary()                          /* a restart */
       :: lagging -> copy(key, replica); record = FOREIGN; newPrimary()    /* a failover */
       :: STRICT -> clear(key); record = NONE;                             /* a FLUSHALL */
          for (i : 0 .. NODES - 1) { node[i].link = (node[i].link == GREETED -> EMPTIED : node[i].link) }
       fi;
       losses++; window = 0; i = 0;
       if :: lagging && losses < LOSSES :: lagging = false; clear(replica) fi }
  od
}
