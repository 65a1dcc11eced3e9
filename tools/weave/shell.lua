-- Writes commands so that a reader can paste them into a shell.
local shell = {}

---@type fun(word: string): string
local function quoted(word)
  if word:find("^[%w_@%%+=:,./\128-\255-]+$") then return word end
  if word:find("'") and not word:find('["$`\\!]') then return '"' .. word .. '"' end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---@param env string[]? each NAME=value
---@param ... string|string[]|nil text that needs no quotes, or words
---@return string
function shell.command(env, ...)
  local typed = pandoc.List.map(env or {}, function(variable)
    return (variable:gsub("=(.+)", function(value) return "=" .. quoted(value) end))
  end)
  for i = 1, select("#", ...) do
    local part = select(i, ...) or {}
    pandoc.List.extend(typed, type(part) == "string" and { part } or pandoc.List.map(part, quoted))
  end
  return table.concat(typed, " ")
end

---Breaks a command into lines that a shell joins again: between words if it can.
---@type fun(command: string, columns: integer): string[]
function shell.wrapped(command, columns)
  if utf8.len(command) <= columns then return { command } end
  local quote, is_escaped, gap, cut, cut_quote
  for at, character in command:sub(1, utf8.offset(command, columns - 1) - 1):gmatch("()(" .. utf8.charpattern .. ")") do
    local begins_comment = (" " .. command):sub(at, at + 1) == " #"
    if not is_escaped then cut, cut_quote = at - 1, quote end
    if is_escaped or quote == "#" and character ~= " " then
      is_escaped = false
    elseif character == " " and (not quote or quote == "#") then
      gap = command:sub(1, at):find("[^ #]") and { at = at, quote = quote } or nil
    elseif character == "\\" then
      is_escaped = quote ~= "'"
    elseif character == quote or not quote and (character:find("['\"]") or begins_comment) then
      quote = not quote and character
    end
  end
  if gap then cut, cut_quote = gap.at, gap.quote end
  local head, rest = command:sub(1, cut), command:sub(cut + 1)
  if cut_quote == "#" then return { head, table.unpack(shell.wrapped("# " .. rest, columns)) } end
  local mark = cut_quote == "'" and "'" or ""
  return { head .. mark .. "\\", table.unpack(shell.wrapped((gap and "    " or mark) .. rest, columns)) }
end

return shell
