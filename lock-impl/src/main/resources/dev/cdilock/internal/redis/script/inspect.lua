-- Describes a lock and changes nothing.
-- Returns {waiters, the longest wait in ms, {kind, permits, token base, age in ms, remaining ms, label, take}, ...}.
local key = KEYS[1]

--include time.lua

--include state.lua

local lock = load(redis.pcall('GET', key))
if not lock then return {0, 0} end

local result, oldest = {0, 0}, now
-- A label that does not say since when its callers wait is of a request that was made as the first of them came.
local function count(waiters, label, askedAt)
  local millis, ticket = string.match(label, '^%d+ [^ ;]+;(%d+);'), string.match(label, '^%d+ [*/%d]+[@~](%d+)')
  result[1], oldest = result[1] + waiters, math.min(oldest, tonumber(ticket or millis and millis * 1000 or askedAt))
end

for id, ends, label, behind in string.gmatch(lock.queue, '\nw (%S+) %d+ %d+ (%d+) (%d+ (%d+)%S*)') do
  if stands(lock, id, ends) then count(1 + behind, label, ends - PLACE_MS * 1000) end
end
for _, holder in ipairs(lock.holders) do
  local behind = holder.kind ~= 'r' and holder.permits == 1 and tonumber(string.match(holder.label, '^%d+ (%d+)')) or 0
  if behind > 0 then count(behind, holder.label, now) end
  result[#result + 1] = {holder.kind, holder.permits, tonumber(holder.token), math.max(0, age(holder)),
    math.ceil((expiry(holder) - now) / 1000), holder.label, holder.take}
end
result[2] = math.floor((now - oldest) / 1000)
return result
