-- Finds what a C or CUDA file defines and uses. It is no parser: a name is being
-- declared if it follows a type. A name declared inside a function or a struct
-- hides the file's from there to the closing brace, so doubt costs only a link.
local words = require "identifiers.words"

local set, NOTHING = words.set, words.NOTHING
local TYPES = set "void bool char short int long float double signed unsigned auto"
local QUALIFIERS = set "const constexpr volatile static inline extern typedef __restrict__"
local TAGS = set "struct union enum class"
local STATEMENTS = set "return else case sizeof goto new delete do namespace using operator"
local AFTER_DECLARATOR = set "( [ = , ; ) { : >"
local OPENERS, CLOSERS = set "( [ {", set ") ] }"

---@class Bracket
---@field text string
---@field tag string? `struct`, `enum` and so on, for the braces of a type
---@field is_declaring boolean? a comma here begins another declarator

---@type fun(code: Word[], open: integer): string
local function text_after_parentheses(code, open)
  local depth = 0
  for i = open, #code do
    depth = depth + (code[i].text == "(" and 1 or code[i].text == ")" and -1 or 0)
    if depth == 0 then return (code[i + 1] or NOTHING).text end
  end
  return ""
end

---Whether code[i] is a name being declared.
---@type fun(code: Word[], i: integer, within: Bracket): boolean
local function is_declarator(code, i, within)
  local before, after = code[i - 1] or NOTHING, (code[i + 1] or NOTHING).text
  if code[i].text:find("^__") or not AFTER_DECLARATOR[after] then return false end
  if after == "(" and text_after_parentheses(code, i + 1):find("^__") then return false end -- a macro among attributes
  if TAGS[before.text] then return after == "{" or after == ":" or within.text == "<" end
  if before.text == "using" then return after == "=" end
  if within.tag == "enum" then return before.text == "{" or before.text == "," end
  local at, star = i - 1, nil
  while code[at] and (QUALIFIERS[code[at].text] or code[at].text == "*" or code[at].text == "&") do
    if not code[at].is_name then star = at end
    at = at - 1
  end
  local base = code[at] or NOTHING
  if base.text == "," then return within.is_declaring == true and after ~= ")" and after ~= ">" end
  if base.text == "(" and star and after == ")" and not base.glued then -- as in `float (&row)[N]`
    base, star = code[at - 1] or NOTHING, nil
    if not OPENERS[(code[i + 2] or NOTHING).text] then return false end
  end
  if TYPES[base.text] then return true end
  -- `Tile *next` declares, and `rows * TILE` multiplies.
  if star and code[star].glued == code[i].glued and code[i - 1].is_name == false then return false end
  return base.ends_type or base.is_name and not STATEMENTS[base.text] and not base.text:find("^__%l+__$")
end

---Keeps `brackets` in step with code[i], and marks a closing one that ends a type.
---@type fun(code: Word[], i: integer, brackets: Bracket[])
local function follow_brackets(code, i, brackets)
  local word, before = code[i], code[i - 1] or NOTHING
  local text = word.text
  if text == "<" and (before.text == "template" or word.glued and (before.is_name or before.is_angle)) then
    word.is_angle, brackets[#brackets + 1] = true, { text = text }
  elseif text == ">" and brackets[#brackets].text == "<" and word.glued and (before.text ~= ">" or before.is_angle) then
    word.is_angle, word.ends_type, brackets[#brackets] = true, true, nil
  elseif OPENERS[text] then
    local tag = text == "{" and (TAGS[before.text] and before.text or (code[i - 2] or NOTHING).text)
    table.insert(brackets, { text = text, tag = TAGS[tag] and tag or nil, is_attribute = before.text:find("^__.*__$") })
  elseif CLOSERS[text] or text == ";" then
    while brackets[#brackets].text == "<" do brackets[#brackets] = nil end
    if text == ";" then
      brackets[#brackets].is_declaring = false
    elseif #brackets > 1 then
      local closed = table.remove(brackets)
      word.ends_type = closed.tag or closed.is_attribute
    end
  end
end

---@type fun(code: Word[], i: integer, namespace: string?): string[]
local function keys_of(code, i, namespace)
  local name = code[i].text
  if (code[i - 1] or NOTHING).text == "::" then return { (code[i - 2] or NOTHING).text .. "::" .. name } end
  return namespace and { namespace .. "::" .. name, name } or { name }
end

---@param code Word[] a file without its directives, or the body of a macro
---@param scan Scan
---@param parameters table<string, true>? of the macro
local function scan_code(code, scan, parameters)
  local brackets, hidden, seen, namespace = { { text = "" } }, parameters or {}, {}, nil
  for i, word in ipairs(code) do
    local text, within, before = word.text, brackets[#brackets], (code[i - 1] or NOTHING).text
    local at_top = #brackets == 1 and not parameters
    if not word.is_name then
      if at_top and text == "{" and (seen.namespace or before == '"C"') then
        namespace, seen = seen.namespace and before or nil, {}
      elseif at_top and text == "}" then
        namespace = nil
      else
        follow_brackets(code, i, brackets)
        if #brackets == 1 and not parameters and (text == ";" or text == "}" and not word.ends_type) then
          hidden, seen, brackets[1].is_declaring = {}, {}, false
        end
      end
    elseif TYPES[text] or QUALIFIERS[text] or TAGS[text] or STATEMENTS[text] or text == "__global__" then
      seen[text] = at_top or seen[text]
    elseif before == "." or before == "->" then
      table.insert(scan.locals, word)
    elseif is_declarator(code, i, within) then
      within.is_declaring = true
      if at_top or within.tag == "enum" and #brackets == 2 and not parameters then
        table.insert(scan.definitions, {
          word = word, key = keys_of(code, i, namespace)[1], is_variant = word.is_conditional,
          is_prototype = not seen.typedef and code[i + 1].text == "(" and text_after_parentheses(code, i + 1) == ";",
        })
      else
        hidden[text] = true
        table.insert(scan.locals, word)
      end
    elseif hidden[text] and before ~= "::" then
      table.insert(scan.locals, word)
    else
      table.insert(scan.uses, { word = word, keys = keys_of(code, i, namespace) })
      -- The name in `TEST(name) {` is the test's own.
      if at_top and (code[i + 1] or NOTHING).text == "(" and text_after_parentheses(code, i + 1) == "{" then
        hidden[code[i + 2].text] = true
      end
    end
  end
end

---@type fun(directive: Word[], scan: Scan)
local function scan_macro(directive, scan)
  local name, body, parameters = directive[3], 4, {}
  if not directive[body] then return end -- an include guard, or a switch
  table.insert(scan.definitions, { word = name, key = name.text, is_macro = true, is_variant = true })
  if directive[body].text == "(" and directive[body].glued then
    repeat
      parameters[directive[body].text], body = true, body + 1
    until directive[body - 1].text == ")" or not directive[body]
  end
  scan_code(table.move(directive, body, #directive, 1, {}), scan, parameters)
end

---@param all Word[]
---@return Word[] code, Word[][] directives
local function set_directives_apart(all)
  local code, directives, directive, in_else = {}, {}, nil, false
  for i, word in ipairs(all) do
    if word.indent and (all[i - 1] or NOTHING).text ~= "\\" then
      directive = word.text == "#" and {} or nil
      directives[#directives + 1] = directive
      local name = directive and (all[i + 1] or NOTHING).text
      if name then in_else = name == "else" or name == "elif" or in_else and name ~= "endif" end
    end
    word.is_conditional = in_else
    if word.text ~= "\\" then table.insert(directive or code, word) end
  end
  return code, directives
end

---@param root Chunk
---@return Scan
local function scan_file(root)
  local scan = { imports = {}, definitions = {}, uses = {}, locals = {} }
  local code, directives = set_directives_apart(words.of_file(root, "cuda"))
  for _, directive in ipairs(directives) do
    local name = (directive[2] or NOTHING).text
    if name == "include" then
      local mark, path = directive[1].line.text:match('(["<])(.-)[">]')
      table.insert(scan.imports, { path = path or "", is_bracketed = mark == "<" })
    elseif name == "define" and directive[3] then
      scan_macro(directive, scan)
    elseif name == "if" or name == "ifdef" or name == "pragma" then
      scan_code(table.move(directive, name == "pragma" and 4 or 3, #directive, 1, {}), scan, {})
    end
  end
  scan_code(code, scan)
  return scan
end

return scan_file
