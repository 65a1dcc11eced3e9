-- The editions' own words, from book/words.json. say("figure", { number = "2.1" })
-- fills in a phrase. One written "singular|plural" is chosen by its `count`.
local files = require "files"

local source = files.read("book/words.json")
local is_json, words = pcall(pandoc.json.decode, source)
if not (is_json and type(words) == "table") then files.stop("book/words.json:1: error: this is not valid JSON") end

---@type fun(phrases: table<string, string>, key: string, values: table?): string
local function fill(phrases, key, values)
  local phrase = phrases[key] or files.stop(("book/words.json:1: error: there are no words for '%s'"):format(key))
  return (phrase:match(values and values.count == 1 and "[^|]*" or "[^|]*$"):gsub("{(%l+)}", values or {}))
end

local say = setmetatable({ source = source, escaped = {} }, { __call = function(_, ...) return fill(words, ...) end })
for key, phrase in pairs(words) do say.escaped[key] = files.escape(phrase) end

---The values are HTML, and so is the result.
---@type fun(key: string, values: table?): string
function say.html(key, values)
  return fill(say.escaped, key, values)
end

---A numbered thing's name, as it stands in a heading.
---@type fun(key: string, number: string|integer): string
function say.heading(key, number)
  return (say(key, { number = number }):gsub("^%l", string.upper):gsub("\u{a0}", " "))
end

return say
