// The print edition's colours, words and fonts: typst's own, and one for Chinese.
#let faint = rgb("#5c636b")
#let rule = rgb("#cfcdc6")
#let panel = rgb("#f6f4ee")
#let accent = rgb("#005f96")
#let host = rgb("#a35f00")
#let fault = rgb("#b23c00")

#let words = json("/book/words.json")
#let say(key, ..values) = words.at(key).split(regex("[{}]")).enumerate().map(((i, part)) => {
  if calc.odd(i) { values.at(part) } else { part }
}).join()

// The EPUB's cover is made without one.
#let chinese = sys.inputs.at("chinese-font", default: "Libertinus Serif")
#let serif = ("Libertinus Serif", chinese)
#let mono = ("DejaVu Sans Mono", chinese)
