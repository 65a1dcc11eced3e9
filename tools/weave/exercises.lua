-- Gives each exercise that has code, just above its starter, the command that
-- grades it and the budget that its suite declares.
local chapters = require "chapter"
local say = require "say"

---@type fun(suite: Chunk?): string
local function budget_of(suite)
  local trial, limits = nil, {}
  chapters.expand(suite or { parts = {} }, "", function(line)
    trial = line.text:match("^// counted: (.*)") or trial
    local limit = line.text:match("^// budget: (.*)")
    limits[#limits + 1] = limit and (limit:find("^0 ") and say("budget-none", { measure = limit:sub(3) }) or limit)
  end)
  local last = table.remove(limits)
  if limits[1] then last = say("and", { first = table.concat(limits, say("comma")), last = last }) end
  return last and say("budget", { trial = trial, limits = last }) .. " " or ""
end

---@type fun(chapter: Chapter, name: string): table
local function instructions(chapter, name)
  local path = ("tests/chapters/%s/exercises/%s.cu"):format(chapter.slug, name)
  local budget = budget_of((chapter.files:find_if(function(file) return file.name == path end)))
  local before, after = say("exercise-command"):match("(.*){command}(.*)")
  return pandoc.Para(pandoc.Inlines(budget .. before) .. { pandoc.Code("make exercise NAME=" .. name), after })
end

---@param book table
local function resolve(book)
  for _, chapter in ipairs(book.chapters) do
    chapter.blocks = chapter.blocks:walk { Div = function(div)
      for position, block in ipairs(div.classes:includes("exercise") and div.content or {}) do
        local chunk = block.t == "CodeBlock" and chapter.chunks[tonumber(block.attributes.index)]
        local name = chunk and chunk.parts[1] == chunk and chunk.name:match("^tangled/[^/]*/exercises/([^/]*)%.cu$")
        if name then
          div.content:insert(position, instructions(chapter, name))
          return div
        end
      end
    end }
  end
end

return { resolve = resolve }
