-- Grants the lock to `id`, or keeps its place in the queue. Safe to run twice, or late.
-- `ask` numbers the requests of one id, and a push echoes it; 0 takes no place.
-- Returns the token's base, or {ms until a holder expires, about a holder, 1 if the place is new, an offer to this node}.
local key, counter = KEYS[1], KEYS[2]
local id, ask, permits, lease, minHold, about = unpack(ARGV)

local time = redis.call('TIME')
local clock = time[1] .. string.sub('00000' .. time[2], -6)
local now = tonumber(clock)

-- The fast path: a free lock, and the clock as its token. Since it starts with a write, a replica or a full Redis
-- answers with an error and never with "busy".
if redis.call('SET', key, '1\nh ' .. id .. ' ' .. permits .. ' 0 ' .. lease .. ' ' .. clock .. ' ' .. clock .. ' ' .. about,
    'NX', 'PX', lease) then
  local last = redis.pcall('SET', counter, clock, 'GET')
  if minHold == '0' and (not last or (tonumber(last) or now) < now) then return now end
  redis.call('DEL', key)
  if type(last) == 'string' then redis.call('SET', counter, last) end
end

--include state.lua

local lock = load(redis.pcall('GET', key))
if not lock then
  return redis.error_reply('CDILOCK its key holds a foreign value, or a format that this release cannot read')
end
if lock.tombstones[id] then return {0, '', 0, ''} end

local node = nodeOf(id)
local from, to, asked = findPlace(lock, id)
local place = '\nw ' .. id .. ' ' .. ask .. ' ' .. permits .. ' ' .. about
if from then
  if tonumber(ask) > tonumber(asked) then
    lock.queue = string.sub(lock.queue, 1, from - 1) .. place .. string.sub(lock.queue, to + 1)
  end
elseif not find(lock, id) then
  lock.queue = lock.queue .. place
end
lock.nodes[node] = digits(now + PLACE_MS * 1000)
advance(lock, id)

local mine = find(lock, id)
if mine then
  extend(mine, tonumber(lease), about)
  if minHold ~= '0' then mine.minHold = math.max(0, age(mine) + tonumber(minHold)) end
  save(lock)
  return tonumber(mine.token)
end

if ask == '0' and not from then lock.queue = string.sub(lock.queue, 1, -#place - 1) end
save(lock)
local soonest, offer = math.huge, ''
for _, holder in ipairs(lock.holders) do
  soonest = math.min(soonest, expiry(holder))
  if holder.kind == 'o' and nodeOf(holder.id) == node then offer = holder.id end
end
return {math.ceil((soonest - now) / 1000), lock.holders[1].about, from and 0 or 1, offer}
