-- Makes every later token base of a bucket greater than ARGV[1]. A foreign value is left alone.
local last = tonumber(redis.call('GET', KEYS[1]) or 0)
if last and last < tonumber(ARGV[1]) then
  -- At maxmemory Redis refuses a SET only if it is a script's first write.
  redis.call('DEL', KEYS[1])
  redis.call('SET', KEYS[1], ARGV[1])
end
return 0
