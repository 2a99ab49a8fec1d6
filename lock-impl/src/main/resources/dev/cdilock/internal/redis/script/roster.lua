-- The roster: the nodes that use this primary, and those for which its recovery window still waits.
-- KEYS are the primary's record and the roster. See docs/contributing/redis-format.md.

-- As Store.COVERED_MILLIS: by then, the leases of a node that has not come are over.
local COVERED_MS = 10000
-- A node stays listed for a lease after the sign of life that it failed to give.
local SIGN_MS, LISTED_MS = 2000, 13000

local function digits(number)
  return string.format('%.0f', number)
end

-- At maxmemory Redis refuses a SET only if it is a script's first write.
local function write(call, key, ...)
  call('DEL', key)
  call('SET', key, ...)
end

-- Returns the entries with this node's word and the `known` nodes in them, and whether they now list other nodes.
-- While the window is open nobody is dropped, so that a node that has reclaimed or left is not awaited again.
-- A node that has not come itself expires at `hearsay`, the window's latest end.
local function enter(entries, node, state, known, isOpen, hearsay)
  local expiries, awaited, lines, differs = {}, {}, {}, state == 'left'
  for name, expires, flag in string.gmatch(entries, '\n(%S+) (%d+) (%d)') do
    if isOpen or tonumber(expires) > now then expiries[name], awaited[name] = expires, flag else differs = true end
  end
  for name in string.gmatch(isOpen and known .. ' ' .. node or node, '%S+') do
    if not expiries[name] then
      expiries[name], awaited[name], differs = hearsay, isOpen and '1' or '0', true
    end
  end
  differs = differs or expiries[node] == hearsay
  expiries[node] = state ~= 'left' and digits(now + LISTED_MS * 1000) or isOpen and '0' or nil
  if state ~= 'here' then awaited[node] = '0' end
  for name, expires in pairs(expiries) do lines[#lines + 1] = '\n' .. name .. ' ' .. expires .. ' ' .. awaited[name] end
  return table.concat(lines), differs
end

-- Notes that `node` is 'here', has 'reclaimed' all it holds, or has 'left'. An open window also waits for the `known`
-- nodes, and is kept `step` ms ahead while it waits. Once closed it stays closed, since offers are then taken up.
-- Returns {the record, ms until the end that it gives, 1 if the window is open, the roster's version, its nodes}.
-- The nodes are left out if the caller has `seen` that version. Those that have not come themselves start with `?`.
local function callRoll(record, node, state, step, seen, known)
  local identity, opened, ends = string.match(record, '^(%S+) (%d+) (%d+)$')
  -- A clock that has gone back makes no window longer than it was.
  local at, latest = math.max(now, tonumber(opened)), opened + COVERED_MS * 1000
  ends = tonumber(ends)
  local listedFor, version, entries = string.match(redis.call('GET', KEYS[2]) or '', '^(%d+) (%d+)(.*)')
  entries = entries or ''
  if listedFor ~= opened then
    -- These came with the data of an earlier primary.
    entries, version = string.gsub(entries, '(\n%S+ %d+) %d', at < ends and '%1 1' or '%1 0'), clock
  end
  local function isWaiting()
    return at < latest and string.find(entries .. '\n', ' 1\n', 1, true)
  end

  local isOpen = at < ends or isWaiting()
  local mine = string.find(entries, '\n' .. node .. ' ', 1, true)
  local expires, awaited = string.match(mine and entries or '', ' (%d+) (%d)', mine or 1)
  if listedFor ~= opened or not mine or state == 'left' or tonumber(expires) < now + (LISTED_MS - SIGN_MS) * 1000
      or (isOpen and (known ~= '' or (state == 'reclaimed' and awaited == '1'))) then
    local differs
    entries, differs = enter(entries, node, state, known, isOpen, digits(latest))
    if differs then version = clock end
    -- A Redis that refuses writes grants nothing, so a mere sign of life may fail.
    write(isOpen and redis.call or redis.pcall, KEYS[2], opened .. ' ' .. version .. entries, 'PX', LISTED_MS)
  end
  if isWaiting() and ends < math.min(latest, at + step * 1000) then
    ends = math.min(latest, at + step * 1000)
    record = identity .. ' ' .. opened .. ' ' .. digits(ends)
    write(redis.call, KEYS[1], record)
  end

  local names = version == seen and '' or string.gsub(entries, '\n(%S+) (%d+) %d', function(name, expiry)
    return expiry == '0' and '' or (expiry == digits(latest) and ' ?' or ' ') .. name
  end)
  return {record, math.max(0, math.ceil((ends - at) / 1000)), at < ends and 1 or 0, version, names}
end
