-- Returns the event that announces an offer to a place, and how long the offer stands. An id that ends in `/<lease>`
-- asks for that whole lease, which is safe to start on. It gets it only while its node is known to be alive.
local function offerFor(id, attempt, ends)
  local age = now + PLACE_MS * 1000 - ends
  local lease = attempt == '1' and age >= 0 and age < FRESH and string.match(id, '/(%d+)$')
  if lease then return 'grant', lease end
  return 'offer', OFFER_MS
end

-- Tells the node of `id`. Best effort: a user without channel rights still works, by polling.
local function push(id, event, attempt, token)
  local prefix = string.sub(key, 1, string.find(key, '{', 1, true) - 1)
  local node = string.sub(id, 1, string.find(id, '.', 1, true) - 1)
  redis.pcall('PUBLISH', prefix .. 'node:' .. node, event .. ' ' .. id .. ' ' .. attempt .. ' ' .. token .. ' ' .. key)
end
