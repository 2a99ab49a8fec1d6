-- Removes the grant or the place of `id`, and offers the lock to the queue. Returns 1 if it was held.
-- `tombstone` bars the id for a while, in case one of its requests is still on the way.
-- `unreceived` says that no caller got the grant, which cancels its minHold.
--include each.lua

return each(2, function(key, counter, id, tombstone, unreceived)
  tombstone, unreceived = tombstone == '1', unreceived == '1'

  -- The fast paths are for a value whose first entry is this holder, with no minHold. Here it is the only entry.
  local value = redis.pcall('GET', key)
  local start = not tombstone and type(value) == 'string' and string.sub(value, 1, 4 + #id)
  local first = (start == '1\nh ' .. id or start == '1\no ' .. id) and string.find(value, '^ %d+ 0 ', 5 + #id)
  local queueAt = first and string.find(value, '\n', 3, true)
  if first and not queueAt then return redis.call('DEL', key) end

  --include time.lua
  --include push.lua

  -- Here the queue follows it, and the first in the queue is exclusive. The clock is its token, as in acquire.lua.
  local _, labelAt, nextId, attempt, ends
  if first then _, labelAt, nextId, attempt, ends = string.find(value, '^\nw (%S+) (%d+) 1 (%d+) ', queueAt) end
  if nextId and tonumber(ends) > now and string.find(value, '^%d+ %d+[; @~]', labelAt + 1) then
    -- A full Redis refuses this SET, and save() gets around that.
    local last = redis.pcall('SET', counter, clock, 'GET')
    if not last or (tonumber(last) or now) < now then
      local rest = string.sub(value, labelAt)
      local event, lasts = offerFor(nextId, attempt, ends)
      redis.call('SET', key, '1\no ' .. nextId .. ' 1 0 ' .. lasts .. ' ' .. clock .. ' ' .. clock .. rest,
        'PX', lasts + 0 < PLACE_MS + 0 and string.find(rest, '\n', 1, true) and PLACE_MS or lasts)
      push(nextId, event, attempt, clock)
      return 1
    end
    if type(last) == 'string' then redis.call('SET', counter, last) end
  end

  --include state.lua

  local lock = load(value)
  if not lock then return 0 end

  local mine, index = find(lock, id)
  local held = mine and mine.kind ~= 'r'
  if mine and not unreceived and mine.minHold > 0 and mine.granted + mine.minHold * 1000 > now then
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
end)
