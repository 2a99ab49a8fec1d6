-- Redis's clock in microseconds, as digits and as a number, and the format's fixed times.
-- The scripts also run on Lua 5.4, where a division gives a float that is spelled with `.0`, and math.max takes no text.
-- The times are text because Lua is slow to spell a number. PLACE_MS is whole seconds.
local OFFER_MS, PLACE_MS = '1200', '2000'
-- A first request that is this young, in microseconds, may be offered its whole lease.
local FRESH = 100000
local time = redis.call('TIME')
local micros = #time[2] == 6 and time[2] or string.sub('00000' .. time[2], -6)
local clock = time[1] .. micros
local now = time[1] * 1000000 + micros
