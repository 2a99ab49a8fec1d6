-- Grants the lock to `id`, or keeps its place in the queue. Safe to run twice, or late.
-- `attempt` numbers the requests of one id, and a push echoes it; 0 takes no place.
-- `ticketed` is 1 for a place that keeps its order of arrival. The arguments after it come together or not at all: the
-- microseconds `waited` so far, the permits to `take`, the `extra` ones that are wanted too if they are free and nobody
-- waits, and the ms for which the node's places should stand.
-- Returns the token's base, followed by a space and the take if that is not 1.
-- A refusal is {ms until a holder expires, a holder's label, 1 if the place is new, an offer to this node}.
--include time.lua
--include each.lua

return each(2, function(key, counter, id, attempt, permits, lease, minHold, label, ticketed, waited, take, extra, stay)
  -- The fast path: a free lock, and the clock as its token. Since it starts with a write, a replica or a full Redis
  -- answers with an error and never with "busy".
  if redis.call('SET', key, '1\nh ' .. id .. ' ' .. permits .. ' 0 ' .. lease .. ' ' .. clock .. ' ' .. clock .. ' ' .. label,
      'NX', 'PX', lease) then
    local last = redis.pcall('SET', counter, clock, 'GET')
    local isSimple = minHold == '0' and (not take or take .. extra == '10')
    if isSimple and (not last or (tonumber(last) or now) < now) then return now end
    redis.call('DEL', key)
    if type(last) == 'string' then redis.call('SET', counter, last) end
  end

  -- The fast path of contention: a new request goes to the end of the queue behind one exclusive holder.
  local value = redis.pcall('GET', key)
  local placeEnds = (time[1] + math.floor(PLACE_MS / 1000)) .. micros
  local placeStart = '\nw ' .. id .. ' ' .. attempt .. ' '
  if attempt == '1' and not waited and type(value) == 'string' and not string.find(value, id, 1, true) then
    local _, labelAt, lasts, granted = string.find(value, '^1\n[ho] %S+ 1 0 (%d+) (%d+) %d+ ')
    local queueAt = labelAt and string.find(value, '\n', labelAt, true)
    local left = labelAt and string.find(value, '^%d+ %d+[; @~]', labelAt + 1) and math.ceil((granted - now) / 1000) + lasts
    if left and left > 1 and (not queueAt or string.sub(value, queueAt, queueAt + 2) == '\nw ') then
      if ticketed == '1' then label = string.gsub(label, '^%d+ %d+', '%0@' .. clock) end
      redis.call('SET', key, value .. placeStart .. permits .. ' ' .. placeEnds .. ' ' .. label,
        'PX', math.max(left + 1, tonumber(PLACE_MS)))
      return {left, string.sub(value, labelAt + 1, (queueAt or 0) - 1), 1, ''}
    end
  end

  --include push.lua
  --include state.lua
  --include ticket.lua

  local lock = load(value)
  if not lock then
    return redis.error_reply('CDILOCK its key holds a foreign value, or a format that this release cannot read')
  end
  if lock.tombstones[id] then return {0, '', 0, ''} end

  local node = nodeOf(id)
  local from, to, lastAttempt, ticket = findPlace(lock, id)
  local wasGranted = find(lock, id)
  local since = now - (waited or 0)
  local storedPermits, storedLabel = writeSize(tonumber(permits), tonumber(take or 1), 0, label)
  if ticketed == '1' then
    storedLabel = withTicket(storedLabel, '@' .. (from and ticket ~= '' and ticket or digits(since)))
  elseif since < now then
    storedLabel = withTicket(storedLabel, '~' .. digits(since))
  end
  local place = placeStart .. storedPermits .. ' ' .. placeEnds .. ' ' .. storedLabel
  if from then
    if tonumber(attempt) >= tonumber(lastAttempt) then
      lock.queue = string.sub(lock.queue, 1, from - 1) .. place .. string.sub(lock.queue, to + 1)
    end
  elseif not wasGranted then
    lock.queue = since < now and attempt ~= '0' and insertByAge(lock.queue, place, since, ticketed == '1' and node)
      or lock.queue .. place
  end
  if tonumber(attempt) > 1 then
    lock.nodes[node] = digits(math.max(tonumber(lock.nodes[node] or 0), tonumber(placeEnds), now + (stay or 0) * 1000))
  end
  advance(lock, id)

  local mine = find(lock, id)
  if mine then
    extend(mine, tonumber(lease), label)
    if minHold ~= '0' then mine.minHold = math.max(0, age(mine) + tonumber(minHold)) end
    -- Only a grant that this run has made can grow, since a push may have told the node the size of any other.
    if extra and not wasGranted and (mine.permits == 0 or lock.queue == '') then
      local taken, least = usage(lock.holders)
      mine.take = mine.take + (mine.permits == 0 and extra or math.min(tonumber(extra), least - taken))
    end
    save(lock)
    return mine.take == 1 and tonumber(mine.token) or mine.token .. ' ' .. mine.take
  end

  if attempt == '0' and not from then lock.queue = string.sub(lock.queue, 1, -#place - 1) end
  save(lock)
  -- Only a late request can find its place lapsed and nobody holding.
  if #lock.holders == 0 then return {0, '', 1, ''} end
  local soonest, offer = math.huge, ''
  for _, holder in ipairs(lock.holders) do
    soonest = math.min(soonest, expiry(holder))
    if holder.kind == 'o' and nodeOf(holder.id) == node then offer = holder.id end
  end
  return {math.ceil((soonest - now) / 1000), lock.holders[1].label, from and 0 or 1, offer}
end)
