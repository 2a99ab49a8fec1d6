-- Extends the lease of `id`, or claims an offer made to it. Never creates a lock. Returns 1 if it was held.
local key = KEYS[1]
local id, lease, about = unpack(ARGV)

local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

--include state.lua

local lock = load(redis.pcall('GET', key))
local mine = lock and find(lock, id)
if not mine or mine.kind == 'r' then return 0 end
extend(mine, tonumber(lease), about)
save(lock)
return 1
