-- A label may say since when its waiter waits: `@<instant>` is the ticket of a waiter with a place of its own, and
-- `~<instant>` that of the first of a group. A first request with neither has waited since it came.

local function withTicket(label, ticket)
  return (string.gsub(label, '^%d+ [*/%d]+', '%0' .. ticket))
end

-- Puts a place ahead of those that came later, but behind every `@` that is older. `node` is given for an `@`, which also
-- stays behind those of its own node. Groups take turns, so one does not overtake another for its age.
-- A ticket from the future shows that the clock has gone back, and is not overtaken.
local function insertByAge(queue, place, since, node)
  local at, before, find = 1, nil, string.find
  while at do
    local _, to, owner, attempt, ends, mark, ticket =
      find(queue, '^\nw ([^.]+)%S+ (%d+) %d+ (%d+) %d+ [*/%d]+([@~]?)(%d*)', at)
    ticket = tonumber(ticket or '') or (attempt == '1' and ends - PLACE_MS * 1000) or 0
    local isLater = ticket > since and ticket <= now
    if mark == '@' and (owner == node or not isLater) then
      before = nil
    elseif isLater and (node or mark == '@') then
      before = before or at
    end
    at = find(queue, '\n', to or at + 1, true)
  end
  if not before then return queue .. place end
  return string.sub(queue, 1, before - 1) .. place .. string.sub(queue, before)
end
