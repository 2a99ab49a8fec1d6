-- Gives `id` back a grant that an earlier primary made, if the recovery window is still open. Returns 1 if it is held.
-- `minHold` is what is left of it. The window opened at `opened` and ends at `ends`. The last three arguments are
-- as in resize.lua.
--include time.lua
--include each.lua

return each(2, function(key, counter, id, token, permits, lease, minHold, opened, ends, label, take, merges, absorbed)
  -- The fast path: the key is gone. A node may have a great many such grants, and only a lease to reclaim them in.
  local last = minHold .. take .. merges == '010' and now < tonumber(ends) and tonumber(redis.call('GET', counter) or 0)
  if last then
    local entry = '1\nh ' .. id .. ' ' .. permits .. ' 0 ' .. lease .. ' ' .. clock .. ' ' .. token .. ' ' .. label
    local reply = redis.pcall('SET', key, entry, 'NX', 'PX', lease)
    if reply and reply.ok then
      if last < tonumber(token) then redis.call('SET', counter, token) end
      return 1
    end
  end

  --include state.lua

  local lock = load(redis.pcall('GET', key))
  if not lock or lock.tombstones[id] or now >= tonumber(ends) then return 0 end
  permits, take, merges = tonumber(permits), tonumber(take), tonumber(merges)
  local mine = find(lock, id)
  -- This call is late: the grant is back already, and has grown since.
  if mine and mine.token == token and mine.merges > merges then return 1 end

  -- A holder that cannot be inside together with this one is a later grant, or had ended before this one was made.
  -- Other permit holders may have ended too. Nothing tells which, so they stay, and at worst keep others waiting.
  local holders, grantedSince = {}, false
  for _, holder in ipairs(lock.holders) do
    local isLater = tonumber(holder.token) > tonumber(token)
    local canShare = (permits == 0 and holder.permits == 0) or (permits > 1 and holder.permits > 1)
    if holder.id == id then
      -- A repeat of this call, or a late request of the id: this grant replaces it.
    elseif string.find(absorbed, ' ' .. holder.id .. ':', 1, true) then
      -- This grant stands for it now.
    elseif isLater and holder.kind == 'o' and holder.granted >= tonumber(opened)
        and not string.find(holder.id, '/' .. holder.lasts .. '$') then
      -- Nobody has claimed this offer. One of a whole lease needs no claim, so a node of the last release may be inside.
    elseif canShare then
      holders[#holders + 1] = holder
      grantedSince = grantedSince or tonumber(holder.token) >= tonumber(opened)
    elseif isLater then
      return 0
    end
  end
  if grantedSince and permits > 1 and usage(holders) + take > permits then return 0 end

  holders[#holders + 1] = {kind = 'h', id = id, permits = permits, take = take, merges = merges,
    minHold = tonumber(minHold), lasts = tonumber(lease), granted = now, token = token, label = label}
  lock.holders = holders
  -- A stale replica may still have the place from which the grant came.
  local from, to = findPlace(lock, id)
  if from then lock.queue = string.sub(lock.queue, 1, from - 1) .. string.sub(lock.queue, to + 1) end
  lock.token = math.max(lastToken(lock), tonumber(token))
  save(lock)
  return 1
end)
