-- Renews a grant that stands for several callers or was downgraded, and records its size. Returns 1 if it was held.
-- `permits` of 0 makes it shared, and nothing makes it exclusive again.
-- `absorbed` lists other grants of the node as ` <id>:<token> `, whose entries this one replaces. `merges` counts all
-- that it has ever absorbed. Permits grow only with that count, and only if every new entry is there, so a late or
-- repeated run changes nothing, and a grant that was lost meanwhile does not come back.
--include time.lua
--include each.lua

return each(2, function(key, counter, id, token, lease, label, take, merges, absorbed, permits)
  --include push.lua
  --include state.lua

  local lock = load(redis.pcall('GET', key))
  local mine = lock and find(lock, id)
  if not mine or mine.kind == 'r' or mine.token ~= token then return 0 end
  take, merges = tonumber(take), tonumber(merges)
  if permits == '0' then mine.permits = 0 end

  if merges > mine.merges then
    local others = {}
    for _, holder in ipairs(lock.holders) do
      if not string.find(absorbed, ' ' .. holder.id .. ':' .. holder.token .. ' ', 1, true) then
        others[#others + 1] = holder
      end
    end
    if mine.merges + #lock.holders - #others < merges then return 0 end
    lock.holders, mine.take, mine.merges = others, take, merges
  elseif merges == mine.merges and (take < mine.take or mine.permits == 0) then
    mine.take = take
  end

  mine.lasts = 0
  extend(mine, tonumber(lease), label)
  advance(lock)
  save(lock)
  return 1
end)
