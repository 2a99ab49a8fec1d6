-- Removes the grant whose token has the base `token`, tells its node, and offers the lock to the queue.
-- Returns the grant's id, or 0 if there was none.
local key, counter = KEYS[1], KEYS[2]
local token = ARGV[1]

--include time.lua

--include push.lua
--include state.lua

local lock = load(redis.pcall('GET', key))
for index, holder in ipairs(lock and lock.holders or {}) do
  if holder.token == token then
    table.remove(lock.holders, index)
    lock.pushes[1] = {holder.id, 'revoked', 0, token}
    advance(lock)
    save(lock)
    return holder.id
  end
end
return 0
