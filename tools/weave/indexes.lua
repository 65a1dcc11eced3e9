-- Appends the index of chunks and the index of identifiers to the book, as
-- chapters with `is_index`. Each has an introduction, and then a heading and a
-- Div of class "index" for each letter. An entry is a Para: the name, and a Span
-- of class "places" for each thing of that name. A place is a Link of class
-- "index", which may have the `line` of a listing, and is Strong for a definition
-- or Emph for prose.
local chapters = require "chapter"
local cuda_names = require "cuda-names"
local say = require "say"

local MOST_USES, MOST_PASSAGES = 12, 4

---@class Entry
---@field key string what it is sorted by
---@field heading string
---@field name table inlines
---@field groups table[] inlines, for each thing of this name

---@type fun(chunk: Chunk, line_number: integer?, is_definition: boolean?): table
local function place(chunk, line_number, is_definition)
  return pandoc.Link(is_definition and pandoc.Strong(chunk.number) or chunk.number, "#" .. chunk.id, "",
    { class = "index", line = line_number and tostring(line_number) })
end

---@type fun(links: table[]): table
local function places(links)
  local inlines = {}
  for i, link in ipairs(links) do
    if i > 1 then table.move({ pandoc.Str(","), pandoc.Space() }, 1, 2, #inlines + 1, inlines) end
    inlines[#inlines + 1] = link
  end
  return pandoc.Span(inlines, { class = "places" })
end

---@type fun(entries: table<string, Entry>, text: string, name: table, heading: string?): table[]
local function groups_of(entries, text, name, heading)
  local letters = text:lower():gsub("^%W+", ""):gsub("[%[%]]", "")
  entries[text] = entries[text] or {
    key = (heading and "~" or "") .. letters:gsub("_", " ") .. "\1" .. text, name = name, groups = {},
    heading = heading or letters:match("^%a") and letters:sub(1, 1):upper() or "0–9",
  }
  return entries[text].groups
end

---@type fun(path: string): string?
local function role_of(path)
  return path:find("^tests/") and "index-tests" or path:find("/exercises/") and "index-starter"
    or path:find("/solutions/") and "index-solution" or nil
end

---@type fun(entries: table<string, Entry>, first: Chunk)
local function add_chunk(entries, first)
  local links = first.parts:map(function(part) return place(part, nil, true) end)
  if #first.users == 0 then
    local file, role = first.name:match("[^/]*$"), role_of(first.name)
    table.insert(groups_of(entries, file, { pandoc.Code(file) }, say("index-files")),
      role and { pandoc.Str(say(role) .. "\u{a0}"), places(links) } or { places(links) })
    return
  end
  for _, user in ipairs(first.users) do
    local _, number = pandoc.List.find_if(user.lines, function(line) return line.reference == first end)
    links:insert(place(user, number))
  end
  local name = pandoc.Inlines {}
  for _, piece in ipairs(chapters.name_pieces(first.name)) do
    name:extend(piece.is_code and { pandoc.Code(piece.text) } or pandoc.Inlines(piece.text))
  end
  table.insert(groups_of(entries, first.name, name), { places(links) })
end

---@type fun(uses: Word[], owner_of: fun(use: Word): table): Word[]
local function first_in_each(uses, owner_of)
  local seen = {}
  return pandoc.List.filter(uses, function(use)
    local is_first = not seen[owner_of(use)]
    seen[owner_of(use)] = true
    return is_first
  end)
end

---@type fun(entries: table<string, Entry>, identifier: Identifier)
local function add_identifier(entries, identifier)
  local defined = identifier.word
  local uses = first_in_each(identifier.uses, function(use) return use.chunk end)
  if #uses > MOST_USES then uses = first_in_each(uses, function(use) return use.chunk.chapter end) end
  local links = { place(defined.chunk, defined.line_number, true) }
  for _, use in ipairs(uses) do
    if use.chunk ~= defined.chunk then links[#links + 1] = place(use.chunk, use.line_number) end
  end
  table.insert(groups_of(entries, identifier.name, { pandoc.Code(identifier.name) }), { places(links) })
end

---The first passage, and those with most mentions, in the book's order.
---@type fun(passages: Passage[]): Passage[]
local function chief(passages)
  local order = {}
  for i = 1, #passages do order[i] = i end
  local function weight(i) return i == 1 and math.huge or passages[i].mentions - i / (#passages + 1) end
  table.sort(order, function(a, b) return weight(a) > weight(b) end)
  order = { table.unpack(order, 1, math.min(#order, MOST_PASSAGES)) }
  table.sort(order)
  return pandoc.List.map(order, function(i) return passages[i] end)
end

---@type fun(entries: table<string, Entry>, name: string, found: CudaName)
local function add_cuda_name(entries, name, found)
  local links = pandoc.List.map(chief(found.passages), function(passage)
    return pandoc.Link(pandoc.Emph(passage.section), "#" .. passage.id, "", { class = "index" })
  end)
  if found.first_use then table.insert(links, 1, place(found.first_use.chunk, found.first_use.line_number)) end
  table.insert(groups_of(entries, name, { pandoc.Code(name) }), 1, { places(links) })
end

---@type fun(entry: Entry): table
local function paragraph(entry)
  local inlines = pandoc.List(entry.name):extend { pandoc.Str("\u{2002}") }
  for i, group in ipairs(entry.groups) do
    if i > 1 then inlines:extend { pandoc.Str(";"), pandoc.Space() } end
    inlines:extend(group)
  end
  return pandoc.Para(inlines)
end

---@type fun(book: table, slug: string, entries: table<string, Entry>)
local function append_index(book, slug, entries)
  local introduction = say(slug .. "-introduction", { most = MOST_USES })
  local index = {
    file = "tools/weave/indexes.lua", slug = slug, id = "ch:" .. slug, title = pandoc.Inlines(say(slug)),
    is_index = true, chunks = {}, files = {}, runs = {}, sections = {}, blocks = pandoc.read(introduction).blocks,
  }
  local sorted, paragraphs = {}, {}
  for _, entry in pairs(entries) do sorted[#sorted + 1] = entry end
  table.sort(sorted, function(a, b) return a.key < b.key end)
  for i, entry in ipairs(sorted) do
    paragraphs[#paragraphs + 1] = paragraph(entry)
    if i == #sorted or sorted[i + 1].heading ~= entry.heading then
      local id = entry.key:find("^~") and "files" or entry.heading:match("%w+"):lower()
      local header = pandoc.Header(2, entry.heading, { id = slug .. "-" .. id })
      table.insert(index.sections, header)
      index.blocks:extend { header, pandoc.Div(paragraphs, { class = "index" }) }
      book.homes[header.identifier], paragraphs = index, {}
    end
  end
  book.homes[index.id] = index
  table.insert(book.chapters, index)
end

---@param book table after labels and identifiers
local function append(book)
  local chunks, identifiers = {}, {}
  for _, chapter in ipairs(book.chapters) do
    for _, chunk in ipairs(chapter.chunks) do
      if chunk.parts[1] == chunk then add_chunk(chunks, chunk) end
    end
  end
  for _, identifier in ipairs(book.identifiers) do
    if identifier.name ~= "main" and not identifier.is_stand_in then add_identifier(identifiers, identifier) end
  end
  for name, found in pairs(cuda_names.find(book)) do add_cuda_name(identifiers, name, found) end
  append_index(book, "chunk-index", chunks)
  append_index(book, "identifier-index", identifiers)
end

return { append = append }
