-- Does what a lock's scripts do and some servers refuse: reads the clock, and publishes to the channel if one is given.
-- Returns why it could not publish, or 0.
--include time.lua
local sent = ARGV[1] and redis.pcall('PUBLISH', ARGV[1], 'echo')
return type(sent) == 'table' and sent.err or 0
