-- Runs one call, or several whose keys and arguments follow each other. Several share the cost of starting a script.
-- Their reply is a list, in which one call's error does not touch the others.
local function each(keys, run)
  local calls = #KEYS / keys
  if calls == 1 then return run(KEYS[1], KEYS[2], unpack(ARGV)) end
  local replies, arguments, KEYS, ARGV, pcall, unpack = {}, #ARGV / calls, KEYS, ARGV, pcall, unpack
  for call = 1, calls do
    local ok, reply = pcall(run, KEYS[call * keys - keys + 1], KEYS[call * keys],
      unpack(ARGV, call * arguments - arguments + 1, call * arguments))
    replies[call] = (ok or type(reply) == 'table') and reply or redis.error_reply(tostring(reply))
  end
  return replies
end
