-- Finds what a Python file defines and uses. A name that is bound anywhere in a
-- top-level statement, other than by that statement itself, is local to all of it.
local words = require "identifiers.words"

local NOTHING = words.NOTHING
local NESTING = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }
local BINDERS = words.set "def class as for lambda"

---Groups the words into logical lines, and those by top-level statement.
---@type fun(all: Word[]): Word[][][]
local function statements_of(all)
  local statements, depth = {}, 0
  for _, word in ipairs(all) do
    if depth == 0 and word.indent then
      if word.indent == 0 or #statements == 0 then statements[#statements + 1] = {} end
      table.insert(statements[#statements], {})
    end
    local lines = statements[#statements]
    word.depth, depth = depth, depth + (NESTING[word.text] or 0)
    table.insert(lines[#lines], word)
  end
  return statements
end

---@type fun(line: Word[], scan: Scan)
local function scan_import(line, scan)
  local text = table.concat(pandoc.List.map(line, function(word) return word.text end), " ")
  local module, names = text:match("^from (%S+) import (.*)")
  for item in (names or text:match("^import (.*)") or ""):gmatch("[^,()]+") do
    local name, alias = item:match("%S+"), item:match(" as (%S+)")
    if module then
      table.insert(scan.imports, { path = module .. ".py", only = name, as = alias })
    elseif name then
      table.insert(scan.imports, { path = name .. ".py", prefix = (alias or name) .. "." })
    end
  end
  for i = 4, module and #line or 0 do table.insert(scan.uses, { word = line[i], keys = { line[i].text } }) end
end

---The names that a logical line binds.
---@type fun(line: Word[]): Word[]
local function bound_by(line)
  local bound, assignment, listing = {}, 0, nil
  for i, word in ipairs(line) do
    if word.depth == 0 and word.text == "=" then assignment = i end
  end
  for i, word in ipairs(line) do
    local before, after = (line[i - 1] or NOTHING).text, (line[i + 1] or NOTHING).text
    if word.text == listing then listing = nil end
    if word.text == ":" and word.depth == 0 then assignment = 0 end -- what follows is an annotation
    local is_target = i < assignment and word.depth == 0 and after ~= "." and after ~= "["
    local is_parameter = line[1].text == "def" and word.depth == 1 and before:find("^[(,*]$")
    if word.is_name and before ~= "." and (BINDERS[before] or listing or is_target or is_parameter) then
      bound[#bound + 1] = word
    end
    listing = word.text == "for" and "in" or word.text == "lambda" and ":" or listing
  end
  return bound
end

---@type fun(lines: Word[][], scan: Scan)
local function scan_statement(lines, scan)
  local hidden, defining, first = {}, {}, lines[1][1].text
  for number, line in ipairs(lines) do
    for i, word in ipairs(bound_by(line)) do
      if number == 1 and (first == "def" and i == 1 or first == "class"
        or word.depth == 0 and not BINDERS[first] and first ~= "with") then
        defining[word] = true
        table.insert(scan.definitions, { word = word, key = word.text, is_variant = true })
      else
        hidden[word.text] = true
      end
    end
  end
  for _, line in ipairs(lines) do
    for i, word in ipairs(line) do
      local owner = (line[i - 1] or NOTHING).text == "." and (line[i - 2] or NOTHING).text
      local is_keyword_argument = word.depth > 0 and (line[i + 1] or NOTHING).text == "="
      if word.is_name and not defining[word] then
        if hidden[owner or word.text] or is_keyword_argument then
          table.insert(scan.locals, word)
        else
          table.insert(scan.uses, { word = word, keys = { owner and owner .. "." .. word.text or word.text } })
        end
      end
    end
  end
end

---@param root Chunk
---@return Scan
local function scan_file(root)
  local scan = { imports = {}, definitions = {}, uses = {}, locals = {} }
  for _, lines in ipairs(statements_of(words.of_file(root, "python"))) do
    local first = lines[1][1].text
    if first == "import" or first == "from" then scan_import(lines[1], scan) else scan_statement(lines, scan) end
  end
  return scan
end

return scan_file
