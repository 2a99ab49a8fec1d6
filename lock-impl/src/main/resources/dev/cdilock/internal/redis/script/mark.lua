-- Returns 1 if a name is marked done. With an argument, it first marks it for that many ms.
-- The value is when that was, in seconds, for people.
if ARGV[1] then
  local seconds = redis.call('TIME')[1]
  -- At maxmemory Redis refuses a SET only if it is a script's first write.
  redis.call('DEL', KEYS[1])
  redis.call('SET', KEYS[1], seconds, 'PX', ARGV[1])
end
return redis.call('GET', KEYS[1]) and 1 or 0
