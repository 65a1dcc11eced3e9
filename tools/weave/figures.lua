-- Checks the figures. Those marked play=NAME are playgrounds, which the scripts in
-- play/ bring to life on the web; the other editions show the still picture.
local chapters = require "chapter"
local files = require "files"

local HOME = "tools/weave/"
local stringify = pandoc.utils.stringify

---Moves each playground's name from the image to its figure.
---@type fun(chapter: Chapter, known: string[])
local function check(chapter, known)
  local seen = {}
  local function meet(image)
    seen[image.src] = (seen[image.src] or 0) + 1
    return function(message)
      files.fail(chapter, chapters.line_of(chapter, "link", image.src, seen[image.src]), message)
    end
  end
  chapter.playgrounds = pandoc.List()
  chapter.blocks = chapter.blocks:walk {
    traverse = "topdown",
    Figure = function(figure)
      local image = figure.content[1].content[1]
      local name, fail = image.attributes.play, meet(image)
      -- As text, since comparing long lists of inlines with == crashes pandoc 3.12.
      if stringify(image.caption) == "" or stringify(image.caption) == stringify(figure.caption.long) then
        fail('this figure needs a description: alt="..."')
      elseif name and not known:includes(name) then
        fail(('no playground is called "%s"; there are %s'):format(name, table.concat(known, ", ")))
      end
      if name and not chapter.playgrounds:includes(name) then chapter.playgrounds:insert(name) end
      figure.attributes.play, image.attributes.play = name, nil
      return figure, false
    end,
    Image = function(image)
      local fail = meet(image)
      if image.attributes.play then
        fail("only a figure can be a playground: give it a caption and a paragraph of its own")
      end
    end,
  }
end

---@param book table
local function resolve(book)
  local known = pandoc.List.map(pandoc.system.list_directory(HOME .. "play/views"), pandoc.path.split_extension)
  known:sort()
  for _, chapter in ipairs(book.chapters) do check(chapter, known) end
end

---Copies what a chapter's page needs into the site.
---@param chapter Chapter
---@param folder string
---@return {styles: string[], scripts: string[]} addresses, in the order in which to load them
local function install_playgrounds(chapter, folder)
  local styles, scripts = pandoc.List(), pandoc.List()
  for i, name in ipairs(chapter.playgrounds or {}) do
    if i == 1 then
      styles:insert("play/play.css")
      scripts:extend { "play/words.js", "play/panel.js" }
    end
    scripts:extend { "play/sums/" .. name .. ".js", "play/views/" .. name .. ".js" }
  end
  for _, file in ipairs(styles .. scripts) do files.write(folder .. "/" .. file, files.read(HOME .. file)) end
  return { styles = styles, scripts = scripts }
end

return { resolve = resolve, install_playgrounds = install_playgrounds }
