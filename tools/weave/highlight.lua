-- Splits every line of code into coloured tokens, once, for both editions.
-- Only pandoc's command line takes a new syntax, so it is run and its HTML read.
local files = require "files"

local ENTITIES = { lt = "<", gt = ">", amp = "&", quot = '"', ["#39"] = "'" }
local CLASSES = {
  kw = "keyword", cf = "keyword", at = "keyword", dt = "type", bu = "cuda", ex = "cuda",
  dv = "number", bn = "number", fl = "number", st = "string", ch = "string",
  sc = "string", im = "string", co = "comment", pp = "directive",
}

-- Python's grammar gives these classes to other things than C's does.
local PYTHON_CLASSES = { im = "keyword", bu = "type", va = "keyword", ss = "string", vs = "string" }

---@param html string
---@param language string
---@return Token[]
local function tokens_of(html, language)
  local tokens = {}
  for tag, text in html:gmatch("<([^>]*)>([^<]*)") do
    local kind = tag:match('^span class="(%l+)"')
    local class = language == "python" and PYTHON_CLASSES[kind] or CLASSES[kind] or "plain"
    text = text:gsub("&(#?%w+);", ENTITIES)
    local last = tokens[#tokens]
    if last and last.class == class then
      last.text = last.text .. text
    elseif text ~= "" then
      table.insert(tokens, { class = class, text = text })
    end
  end
  return tokens
end

-- Each line's HTML, by the language and text of its chunk. `make serve` reads a
-- chapter again at every save, and most of its code is then as it was.
---@type table<string, string[]>
local known = {}

---@param chunk table
---@return string key, string text
local function source_of(chunk)
  local texts = {}
  for i, line in ipairs(chunk.lines) do texts[i] = line.text == "" and " " or line.text end
  local text = table.concat(texts, "\n")
  return chunk.language .. "\n" .. text, text
end

---@param chunks table[]
local function learn(chunks)
  local blocks, owners = {}, {}
  for _, chunk in ipairs(chunks) do
    local key, text = source_of(chunk)
    if not known[key] then
      known[key] = {}
      for _ = 1, #chunk.lines do table.insert(owners, known[key]) end
      table.insert(blocks, pandoc.CodeBlock(text, { class = chunk.language }))
    end
  end
  if #blocks == 0 then return end
  local html = pandoc.pipe(os.getenv("PANDOC"), {
    "--from=json", "--to=html", "--wrap=none", "--preserve-tabs",
    "--syntax-definition=tools/weave/cuda.xml",
  }, pandoc.write(pandoc.Pandoc(blocks), "json"))

  local count = 0
  for _, row in ipairs(files.lines(html)) do
    local code = row:match('<span id="cb%d+%-%d+">.*')
    if code then
      count = count + 1
      table.insert(owners[count], code)
    end
  end
  assert(count == #owners, "the highlighter lost some lines")
end

---@param book table
local function colour(book)
  local chunks = pandoc.List()
  for _, chapter in ipairs(book.chapters) do chunks:extend(chapter.chunks) end
  learn(chunks)
  for _, chunk in ipairs(chunks) do
    local rows = known[source_of(chunk)]
    for i, line in ipairs(chunk.lines) do line.tokens = tokens_of(rows[i], chunk.language) end
  end
end

return { colour = colour }
