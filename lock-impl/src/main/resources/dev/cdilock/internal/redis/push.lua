-- Tells the node of `id`. Best effort: a user without channel rights still works, by polling.
local function push(id, event, attempt, token)
  local prefix = string.sub(key, 1, string.find(key, '{', 1, true) - 1)
  local node = string.sub(id, 1, string.find(id, '.', 1, true) - 1)
  redis.pcall('PUBLISH', prefix .. 'node:' .. node, event .. ' ' .. id .. ' ' .. attempt .. ' ' .. token .. ' ' .. key)
end
