-- Removes the grant or the place of `id`, and offers the lock to the queue. Returns 1 if it was held.
-- `tombstone` bars the id for a while, in case one of its requests is still on the way.
-- `unreceived` says that no caller got the grant, which cancels its minHold.
local key = KEYS[1]
local id, tombstone, unreceived = ARGV[1], ARGV[2] == '1', ARGV[3] == '1'

-- The fast path: the value is this holder alone, with no minHold.
local value = redis.pcall('GET', key)
if not tombstone and type(value) == 'string' and not string.find(value, '\n', 3, true)
    and string.match(value, '^1\n[ho] (%S+) %d+ 0 ') == id then
  return redis.call('DEL', key)
end

local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

--include state.lua

local lock = load(value)
if not lock then return 0 end

local mine, index = find(lock, id)
local held = mine and mine.kind ~= 'r'
if mine and not unreceived and mine.granted + mine.minHold * 1000 > now then
  mine.kind, mine.lasts = 'r', 0
elseif mine then
  table.remove(lock.holders, index)
else
  local from, to = findPlace(lock, id)
  if from then lock.queue = string.sub(lock.queue, 1, from - 1) .. string.sub(lock.queue, to + 1) end
end
if tombstone then lock.tombstones[id] = digits(now + TOMBSTONE_MS * 1000) end
advance(lock)
save(lock)
return held and 1 or 0
