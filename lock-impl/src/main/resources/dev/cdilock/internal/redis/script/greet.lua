-- Records which primary this is, unless the record says so already, and enters `node` in its roster.
-- The record is `<identity> <window opened> <window ends>`. A new one opens a window of at least `window` ms.
-- Returns what callRoll does, and then 1 if it replaced another primary's record.
local identity, window, node, step, known = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

--include time.lua
--include roster.lua

local record = redis.call('GET', KEYS[1])
local recorded = string.match(record or '', '^(%S+) %d+ %d+$')
-- As in ServerInfo.continues, a server that has only forgotten its promotion is the same.
-- One that hides its identity is `?`, and is known to be new only if it has no record.
local isSame = recorded and (identity == '?' or string.sub(recorded .. '-', 1, #identity + 1) == identity .. '-')
if not isSame then
  record = identity .. ' ' .. clock .. ' ' .. digits(now + window * 1000)
  write(redis.call, KEYS[1], record)
end
local reply = callRoll(record, node, 'here', step, '', known)
reply[#reply + 1] = recorded and not isSame and 1 or 0
return reply
