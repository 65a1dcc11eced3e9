-- The EPUB edition. It has the web's listings, but nothing that folds or runs,
-- so answers go to the back, as in print.
local files = require "files"
local labels = require "labels"
local listings = require "listings"
local say = require "say"

local stringify = pandoc.utils.stringify

---@type fun(html: string): table
local function raw(html)
  return pandoc.RawBlock("html", html)
end

---@type fun(text: string, link: table?): table
local function lead_in(text, link)
  return pandoc.Div(pandoc.Plain { pandoc.Strong(text), pandoc.Space(), link }, { class = "lead-in" })
end

---Pandoc mends a link between two of its files only if the target is a heading
---or a Div, and the link is not raw HTML.
---@type fun(element: table): table
local function with_id_outside(element)
  local id = element.identifier
  element.identifier = ""
  return pandoc.Div(element, { id = id })
end

---For the same reason, a listing's references to chunks are Links.
---@type fun(chunk: Chunk): table
local function listing(chunk)
  local html = listings.chunk(chunk, { href = function(other) return "#" .. other.id end })
    :gsub('<pre id="[^"]*"', "<pre"):gsub('<a class="identifier"[^>]*>(.-)</a>', "%1")
  local inlines = {}
  for before, target, name in (html .. '<a class="chunk-name" href=""></a>')
    :gmatch('(.-)<a class="chunk%-name" href="([^"]*)">(.-)</a>') do
    inlines[#inlines + 1] = pandoc.RawInline("html", before)
    if target ~= "" then
      inlines[#inlines + 1] = pandoc.Link(pandoc.RawInline("html", name), target, "", { class = "chunk-name" })
    end
  end
  return pandoc.Div(pandoc.Plain(inlines), { id = chunk.id, class = chunk.marks.fold and "routine" or "listing" })
end

---@type fun(div: table, answers: table): table
local function exercise(div, answers)
  local number, answer_id, link = div.attributes.number, "answer-" .. div.identifier, nil
  div.content = div.content:walk { Div = function(inner)
    if not inner.classes:includes("answer") then return nil end
    inner.identifier, link = answer_id, pandoc.Link(say("epub-to-answer"), "#" .. answer_id)
    local way_back = pandoc.Link(say("epub-to-exercise"), "#" .. div.identifier)
    inner.content:insert(1, lead_in(say.heading("answer", number), way_back))
    answers:insert(inner)
    return {}
  end }
  div.content:insert(1, lead_in(say.heading("exercise", number), link))
  return div
end

---@type fun(book: table, chapter: Chapter, answers: table): table
local function body_of(book, chapter, answers)
  return chapter.blocks:walk {
    Image = function(image)
      image.src = image.src:gsub("^(.*)%.typ$", "build/weave/%1.svg")
      return image
    end,
    Figure = with_id_outside,
    Table = with_id_outside,
    Header = function(header)
      local number = header.attributes.number
      if number then header.content = { pandoc.Str(number .. "\u{2002}") } .. header.content end
      header.attributes.number = nil
      if chapter.is_index then header.classes:insert("unlisted") end
      return header
    end,
    Link = function(link)
      if link.classes:includes("term") then return link.content end
    end,
    CodeBlock = function(block)
      if block.classes:includes("chunk") then return listing(chapter.chunks[tonumber(block.attributes.index)]) end
      if not block.classes:includes("run") then return raw(listings.commands(block.text)) end
      return book.runs[block.identifier].transcripts:map(function(shown) return raw(listings.transcript(shown)) end)
    end,
    Div = function(div)
      if div.classes:includes("exercise") then return exercise(div, answers) end
      if not div.classes:includes("myth") then return nil end
      div.content:insert(1, lead_in(say("myth")))
      return div
    end,
  }
end

---@type fun(book: table, path: string)
local function write(book, path)
  local blocks, answers = pandoc.Blocks {}, pandoc.Blocks {}
  for _, chapter in ipairs(book.chapters) do
    if chapter.is_index and #answers > 0 then
      blocks:extend { pandoc.Header(1, say("epub-answers"), { id = "answers" }) }:extend(answers)
      answers = pandoc.Blocks {}
    end
    local part = labels.part_opened_by(book, chapter)
    local number = { pandoc.Str(chapter.number and chapter.number .. "\u{2002}" or "") }
    blocks:insert(pandoc.Header(1, number .. chapter.title, { id = chapter.id }))
    if part then blocks:insert(pandoc.Div(pandoc.Plain(part), { class = "part" })) end
    blocks:extend(body_of(book, chapter, answers))
  end
  local meta = {
    title = book.meta.title, subtitle = book.meta.subtitle, lang = say("language"),
    description = stringify(book.meta.subtitle), css = { "tools/weave/epub.css" },
    ["cover-image"] = "build/weave/cover.png",
    -- The same in every build, so that a reader's device keeps their place.
    identifier = "urn:uuid:95861f9a-4b6d-4b2f-b7ed-7f2ca4bec17f",
  }
  files.write(path, pandoc.write(pandoc.Pandoc(blocks, meta), "epub3", {
    template = pandoc.template.compile(pandoc.template.default("epub3")),
    html_math_method = "mathml", wrap_text = "none", toc_depth = 2,
  }))
end

return { write = write }
