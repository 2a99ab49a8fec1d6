-- Records which primary this is, unless the record says so already, and returns {the record, ms left of its window,
-- 1 if it replaced another primary's}.
-- The record is `<identity> <window opened> <window ends>`. `opens` says when a new record opens a window: 'always',
-- 'if-replaced' for one that replaces another primary's, or 'never'.
local key, identity, window, opens = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

--include time.lua

local record = redis.call('GET', key)
local recorded, opened, ends = string.match(record or '', '^(%S+) (%d+) (%d+)$')
-- As in ServerInfo.continues, a server that has only forgotten its promotion is the same.
local isSame = recorded == identity or string.sub(recorded or '', 1, #identity + 1) == identity .. '-'
if not isSame then
  if not (opens == 'always' or (opens == 'if-replaced' and recorded)) then window = 0 end
  opened, ends = clock, string.format('%.0f', now + window * 1000)
  record = identity .. ' ' .. opened .. ' ' .. ends
  -- At maxmemory Redis refuses a SET only if it is a script's first write.
  redis.call('DEL', key)
  redis.call('SET', key, record)
end
-- A clock that has gone back makes no window longer than it was.
return {record, math.max(0, math.ceil((ends - math.max(now, opened + 0)) / 1000)),
  recorded and not isSame and 1 or 0}
