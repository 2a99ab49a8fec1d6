-- Runs one call, or several whose keys and arguments follow each other. Several share the cost of starting a script.
-- Their reply is a list, in which one call's error does not touch the others.
-- With one more argument at the end they run in order: a refusal or an error skips the rest, whose replies are -1.
local function each(keys, run)
  local calls = #KEYS / keys
  if calls == 1 then return run(KEYS[1], KEYS[2], unpack(ARGV)) end
  local extra = #ARGV % calls
  local replies, arguments, KEYS, ARGV, pcall, unpack = {}, (#ARGV - extra) / calls, KEYS, ARGV, pcall, unpack
  for call = 1, calls do
    local ok, reply = pcall(run, KEYS[call * keys - keys + 1], KEYS[call * keys],
      unpack(ARGV, call * arguments - arguments + 1, call * arguments))
    replies[call] = (ok or type(reply) == 'table') and reply or redis.error_reply(tostring(reply))
    if extra == 1 and type(replies[call]) == 'table' then
      for skipped = call + 1, calls do replies[skipped] = -1 end
      break
    end
  end
  return replies
end
