-- Extends the lease of `id`, or claims an offer made to it. Never creates a lock. Returns 1 if it was held.
-- The token must match: after a data loss, a late request may have got the same id a new grant.
--include time.lua
--include each.lua

return each(1, function(key, _, id, token, lease, label)
  -- The fast path: the value is this holder alone, with no minHold. Its key then expires with it.
  local value = redis.pcall('GET', key)
  if type(value) == 'string' and not string.find(value, '\n', 3, true) then
    local head, holder, lasts, grant, granted, held =
      string.match(value, '^(1\nh (%S+) %d+ 0 )(%d+)( (%d+) (%d+) )%d+ %d+[; ]')
    local elapsed = holder == id and held == token and math.ceil((now - granted) / 1000)
    lasts = tonumber(lasts)
    -- A full Redis refuses this SET, and save() gets around that.
    if elapsed and elapsed < lasts and lasts <= elapsed + lease
        and redis.pcall('SET', key, head .. (elapsed + lease) .. grant .. label, 'PX', lease).ok then
      return 1
    end
  end

  --include state.lua

  local lock = load(value)
  local mine = lock and find(lock, id)
  if not mine or mine.kind == 'r' or mine.token ~= token then return 0 end
  -- Only a clock that has gone back makes this shorter than it was.
  mine.lasts = 0
  extend(mine, tonumber(lease), label)
  save(lock)
  return 1
end)
