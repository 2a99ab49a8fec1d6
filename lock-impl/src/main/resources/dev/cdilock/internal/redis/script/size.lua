-- An entry that stands for several permits or readers says so in its label, after the two numbers, as
-- `*<take>/<permits>/<merges>`. With several permits it is stored as exclusive, for a reader that ignores marks.

-- Returns an entry's true permits, its take, its merges, and its label without them.
local function readSize(permits, label)
  local counts, take, limit, merges, rest = string.match(label, '^(%d+ %d+)%*(%d+)/(%d+)/(%d+)(.*)')
  if not counts then return tonumber(permits), 1, 0, label end
  return tonumber(limit), tonumber(take), tonumber(merges), counts .. rest
end

-- Returns the permits and the label to store.
local function writeSize(permits, take, merges, label)
  if take == 1 and merges == 0 then return permits, label end
  return (take > 1 and permits > 1) and 1 or permits,
    (string.gsub(label, '^%d+ %d+', string.format('%%0*%d/%d/%d', take, permits, merges)))
end
