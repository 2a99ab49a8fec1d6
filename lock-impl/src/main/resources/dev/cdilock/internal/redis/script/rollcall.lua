-- A node's sign of life. Returns what callRoll does, or 0 if the record no longer starts with `mark`.
local mark, node, state, step, seen = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

--include time.lua
--include roster.lua

local record = redis.call('GET', KEYS[1]) or ''
if string.sub(record, 1, #mark) ~= mark then return 0 end
return callRoll(record, node, state, step, seen, '')
