-- Fills in the figures that sentences quote from runs and benchmarks.
local chapters = require "chapter"
local files = require "files"
local numbers = require "numbers"
local recordings = require "recordings"
local timings = require "timings"

local NUMERIC = { round = true, per = true, ["at-least"] = true, ["at-most"] = true }
local KNOWN = pandoc.List { "bench", "variant", "unit", "size", "over", "over-size", "stat" }

---@class Quote
---@field book table
---@field chapter Chapter
---@field code table

---@type fun(quote: Quote, message: string, complain: function?)
local function fail(quote, message, complain)
  complain = complain or files.fail
  complain(quote.chapter, chapters.line_of_quote(quote.chapter, quote.code), message)
end

---@type fun(quote: Quote, run: Run, from_simulator: boolean): string?
local function text_of(quote, run, from_simulator)
  if not from_simulator and (run.record or run.show == "gpu" or run.show == "both") then
    local recording = recordings.of(run)
    return not recording.missing and recording.text or nil
  end
  if not run.saves and (run.show == "gpu" or run.show == "none") then
    fail(quote, ("the weave does not run %s on the simulator; give it 'saves: output'"):format(run.name))
  end
  return files.read(run.job .. ".tsv") or files.read(run.job .. ".out")
end

---@type fun(quote: Quote, query: table): string?
local function from_run(quote, query)
  local run = quote.book.runs[query.from] or fail(quote, "there is no run named " .. query.from)
  local text, wanted = text_of(quote, run, query.sim), query.row or query.pattern
  if not text then return nil end
  local value
  if query.column then
    local row = recordings.rows(text):find_if(function(cells) return cells[1] == wanted end)
    value = row and row[query.column]
  else
    value = text:match(wanted)
  end
  return value or fail(quote, ("'%s' is not in the output of %s"):format(wanted, run.name))
end

---@type fun(quote: Quote, query: table): number?
local function from_bench(quote, query)
  for key in pairs(query) do
    if not (NUMERIC[key] or KNOWN:includes(key)) then fail(quote, "a timing has no attribute '" .. key .. "'") end
  end
  local bench = quote.book.runs["bench:" .. query.bench] or fail(quote, "there is no benchmark named " .. query.bench)
  if not bench.timings then return nil end
  local value, problem = timings.compute(bench.timings, query)
  if not value then fail(quote, problem, recordings.lacking) end
  return value
end

---Each attribute names a value, as in a="bench=add variant=copy unit=GB/s".
---@type fun(quote: Quote, formula: string, attributes: table): number?
local function calculated(quote, formula, attributes)
  local values = setmetatable({}, { __index = math })
  for name, source in pairs(attributes) do
    if not NUMERIC[name] then
      local query = {}
      for key, value in source:gmatch("([%l-]+)=(%S+)") do query[key] = value end
      if not (query.bench or query.from) then fail(quote, "'" .. name .. "' needs a bench= or a from=") end
      local value = (query.bench and from_bench or from_run)(quote, query)
      if not value then return nil end
      values[name] = tonumber(value)
    end
  end
  local ok, result = pcall(load("return " .. formula, "formula", "t", values))
  return ok and tonumber(result) or fail(quote, "'" .. formula .. "' does not give a number")
end

---@type fun(quote: Quote, value: number, query: table)
local function check_range(quote, value, query)
  local least, most = tonumber(query["at-least"]), tonumber(query["at-most"])
  if least and value < least or most and value > most then
    fail(quote, ("this figure is now %s, and the sentence needs it to be %s"):format(
      numbers.format(value), least and value < least and "at least " .. least or "at most " .. most), files.warn)
  end
end

---@type fun(book: table, chapter: Chapter, code: table): table?
local function fill(book, chapter, code)
  local query, is_formula = {}, code.classes:includes("calc")
  for key, value in pairs(code.attributes) do query[key] = value end
  if not (is_formula or query.bench or query.from) then return nil end
  local quote = { book = book, chapter = chapter, code = code }
  for key in pairs(NUMERIC) do
    if query[key] and not tonumber(query[key]) then fail(quote, "'" .. key .. "' must be a number") end
  end
  local value
  if is_formula then
    value = calculated(quote, code.text, query)
  elseif query.bench then
    query.variant = code.text
    value = from_bench(quote, query)
  else
    query.pattern, query.sim = code.text, code.classes:includes("sim")
    value = from_run(quote, query)
  end
  if not value then return pandoc.Str("??") end
  if tonumber(value) then check_range(quote, tonumber(value), query) end
  if type(value) == "number" then return pandoc.Str(numbers.format(value, query.round)) end
  if query.round then value = ("%." .. query.round .. "f"):format(tonumber(value)) end
  if code.classes:includes("code") then return pandoc.Code(value) end
  return pandoc.Str(value:match("^%d+$") and numbers.grouped(value) or value)
end

---@param book table
local function resolve(book)
  for _, chapter in ipairs(book.chapters) do
    chapter.blocks = chapter.blocks:walk { Code = function(code) return fill(book, chapter, code) end }
  end
end

return { resolve = resolve }
