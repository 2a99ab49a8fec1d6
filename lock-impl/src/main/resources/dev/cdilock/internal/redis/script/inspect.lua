-- Describes a lock and changes nothing.
-- Returns {waiters, {kind, permits, token base, age in ms, remaining ms, label, take}, ...}.
local key = KEYS[1]

--include time.lua

--include state.lua

local lock = load(redis.pcall('GET', key))
if not lock then return {0} end

local result = {0}
for id, ends, behind in string.gmatch(lock.queue, '\nw (%S+) %d+ %d+ (%d+) %d+ (%d+)') do
  if stands(lock, id, ends) then result[1] = result[1] + 1 + behind end
end
for _, holder in ipairs(lock.holders) do
  if holder.kind ~= 'r' and holder.permits == 1 then result[1] = result[1] + string.match(holder.label, '^%d+ (%d+)') end
  result[#result + 1] = {holder.kind, holder.permits, tonumber(holder.token), math.max(0, age(holder)),
    math.ceil((expiry(holder) - now) / 1000), holder.label, holder.take}
end
return result
