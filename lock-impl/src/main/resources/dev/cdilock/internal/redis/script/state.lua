-- The value of a lock key, format 1: reading it, moving its queue on, and writing it back.
-- The other scripts include it below their fast paths, since even defining these functions costs more than those do.
-- Instants are in microseconds and durations in milliseconds. See docs/contributing/redis-format.md.

local TOMBSTONE_MS = 30000

--include size.lua

-- Lua's own conversion keeps 14 digits, and an instant has 16.
local function digits(number)
  return string.format('%.0f', number)
end

local function nodeOf(id)
  return string.sub(id, 1, string.find(id, '.', 1, true) - 1)
end

local function expiry(holder)
  return holder.granted + math.max(holder.lasts, holder.minHold) * 1000
end

local function age(holder)
  return math.ceil((now - holder.granted) / 1000)
end

-- Returns the lock without what has expired, or nil for a value that is not format 1.
local function load(value)
  local lock = {holders = {}, nodes = {}, tombstones = {}, queue = '', pushes = {}}
  if not value then return lock end
  if type(value) ~= 'string' or string.sub(value, 1, 2) ~= '1\n' then return nil end
  -- The queue can be long, so it stays text and only its head is parsed.
  local queueAt = string.find(value, '\nw ', 2, true)
  if queueAt then
    lock.queue = string.sub(value, queueAt)
    if not string.find(lock.queue, '^\nw %S+ %d+ %d+ %d+ ') then return nil end
    value = string.sub(value, 1, queueAt - 1)
  end
  local silent = {}
  for entry in string.gmatch(value, '\n[^\n]*') do
    local mark, name, ends = string.match(entry, '^\n([nt]) (%S+) (%d+)$')
    if mark then
      if tonumber(ends) > now then (mark == 'n' and lock.nodes or lock.tombstones)[name] = ends end
    else
      local kind, id, permits, minHold, lasts, granted, token, label =
        string.match(entry, '^\n([hor]) (%S+) (%d+) (%d+) (%d+) (%d+) (%d+) (.*)')
      if not kind then return nil end
      local limit, take, merges, text = readSize(permits, label)
      local holder = {kind = kind, id = id, permits = limit, take = take, merges = merges, minHold = tonumber(minHold),
        lasts = tonumber(lasts), granted = tonumber(granted), token = token, label = text}
      -- A grant from the future shows that the clock has gone back. Counting it from now can only make it longer.
      holder.granted = math.min(holder.granted, now)
      if expiry(holder) > now then
        if holder.granted + holder.lasts * 1000 <= now then holder.kind = 'r' end
        lock.holders[#lock.holders + 1] = holder
      elseif kind == 'o' then
        silent[#silent + 1] = nodeOf(id)
      end
    end
  end
  -- A node that let an offer lapse is taken for dead, so that its places go together.
  for _, node in ipairs(silent) do
    lock.nodes[node] = nil
    lock.queue = string.gsub(lock.queue, '\nw ' .. string.gsub(node, '%p', '%%%0') .. '%.[^\n]*', '')
  end
  return lock
end

local function find(lock, id)
  for index, holder in ipairs(lock.holders) do
    if holder.id == id then return holder, index end
  end
end

-- Returns where the place of `id` starts and ends in the queue, the number of its latest request, and its ticket or ''.
local function findPlace(lock, id)
  local from = string.find(lock.queue, '\nw ' .. id .. ' ', 1, true)
  if not from then return nil end
  local _, to, attempt, ticket = string.find(lock.queue, '^\nw %S+ (%d+) %d+ %d+ %d+ [*/%d]+@?(%d*)[^\n]*', from)
  return from, to, attempt, ticket
end

-- A place stands for a while on its own, and after that for as long as its node keeps asking.
local function stands(lock, id, ends)
  return tonumber(ends) > now or lock.nodes[nodeOf(id)]
end

local function lastToken(lock)
  local last = lock.token or tonumber(redis.call('GET', counter) or 0)
  if not last then error('CDILOCK the token counter ' .. counter .. ' holds a foreign value') end
  return last
end

local function nextToken(lock)
  lock.token = math.max(lastToken(lock) + 1, now)
  return digits(lock.token)
end

-- Returns how many permits the holders have taken, and the smallest `permits` among them.
local function usage(holders)
  local taken, least = 0, math.huge
  for _, holder in ipairs(holders) do
    taken, least = taken + holder.take, math.min(least, holder.permits)
  end
  return taken, least
end

-- Offers the lock to the head of the queue for as long as the head fits. Nobody overtakes, so no mode starves.
-- `permits` is 0 for shared, 1 for exclusive, and more for a semaphore.
local function advance(lock, requester)
  local holders, at = lock.holders, 1
  local taken, least = usage(holders)
  while at <= #lock.queue do
    local id, attempt, permits, ends, label, after = string.match(lock.queue, '^\nw (%S+) (%d+) (%d+) (%d+) ([^\n]*)()', at)
    if stands(lock, id, ends) then
      local limit, take, _, text = readSize(permits, label)
      if not (taken == 0 or (limit == 0 and least == 0) or taken + take <= math.min(least, limit)) then break end
      local token = nextToken(lock)
      local event, lasts = offerFor(id, attempt, ends)
      holders[#holders + 1] = {kind = 'o', id = id, permits = limit, take = take, merges = 0, minHold = 0,
        lasts = tonumber(lasts), granted = now, token = token, label = text}
      taken, least = taken + take, math.min(least, limit)
      if id ~= requester then lock.pushes[#lock.pushes + 1] = {id, event, attempt, token} end
    end
    at = after
  end
  if at > 1 then lock.queue = string.sub(lock.queue, at) end
end

-- Makes `holder` last `lease` from now. A repeat never shortens a lease; only an offer's window is replaced.
local function extend(holder, lease, label)
  holder.lasts = math.max(holder.kind == 'o' and 0 or holder.lasts, age(holder) + lease)
  holder.kind, holder.label = 'h', label
end

local function write(lock)
  local entries, last = {'1'}, lock.queue ~= '' and now + PLACE_MS * 1000 or 0
  for _, holder in ipairs(lock.holders) do
    local permits, label = writeSize(holder.permits, holder.take, holder.merges, holder.label)
    entries[#entries + 1] = string.format('\n%s %s %d %.0f %.0f %.0f %s %s', holder.kind, holder.id, permits,
      holder.minHold, holder.lasts, holder.granted, holder.token, label)
    last = math.max(last, expiry(holder))
  end
  for mark, marks in pairs({t = lock.tombstones, n = lock.queue ~= '' and lock.nodes or nil}) do
    for name, ends in pairs(marks) do
      entries[#entries + 1] = '\n' .. mark .. ' ' .. name .. ' ' .. ends
      last = math.max(last, tonumber(ends))
    end
  end
  if last == 0 then
    redis.call('DEL', key)
    return
  end
  local ttl = digits(math.ceil((last - now) / 1000) + 1)
  -- At maxmemory Redis refuses a SET only if it is a script's first write, so renewal and release keep working.
  redis.call('PEXPIRE', key, ttl)
  if lock.token then redis.call('SET', counter, digits(lock.token)) end
  redis.call('SET', key, table.concat(entries) .. lock.queue, 'PX', ttl)
end

-- The pushes go out last: a Redis that refuses writes still publishes, and an offer is a grant to whoever gets it.
local function save(lock)
  write(lock)
  for _, arguments in ipairs(lock.pushes) do push(unpack(arguments)) end
end
