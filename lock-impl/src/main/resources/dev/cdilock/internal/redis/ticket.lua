-- A ticket is the instant at which a waiter began to wait. It follows a label's numbers as `@<ticket>`.

local function withTicket(label, ticket)
  return (string.gsub(label, '^%d+ [*/%d]+', '%0@' .. ticket))
end

-- Puts a place ahead of the first that has a later ticket, but behind every ticket of `node`, which knows their order
-- better. A ticket from the future shows that the clock has gone back, and is not overtaken.
local function insertByAge(queue, place, since, node)
  local at, before, find = 1, nil, string.find
  while at do
    local _, to, owner, ticket = find(queue, '^\nw ([^.]+)%S+ %d+ %d+ %d+ %d+ [*/%d]+@(%d+)', at)
    if owner and owner == node then
      before = nil
    elseif owner and not before then
      ticket = tonumber(ticket)
      before = ticket > since and ticket <= now and at or nil
    end
    at = find(queue, '\n', to or at + 1, true)
  end
  if not before then return queue .. place end
  return string.sub(queue, 1, before - 1) .. place .. string.sub(queue, before)
end
