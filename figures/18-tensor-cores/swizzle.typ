#import "../lib/draw.typ": *
#let (width, height, top-edge, wanted) = (7, 5, 14, 2)
// Each column of cells is four banks. `held` says which vector lies in a place.
#let tile(x, title, held) = {
  note((x + 4 * width, 2.5), title)
  for place in range(8) {
    let asked = range(8).filter(row => held(row, place) == wanted).len()
    note((x + (place + 0.5) * width, top-edge - 3), [#(4 * place)], colour: faint, size: 8.5pt)
    note((x + (place + 0.5) * width, top-edge + 8 * height + 3), [#asked],
      colour: if asked > 1 { fault.line } else { faint }, size: 9pt)
  }
  for row in range(8) {
    cells((x, top-edge + row * height), (width, height), range(8).map(place => held(row, place)),
      role: place => if held(row, place) == wanted { active } else { plain })
  }
}

#canvas(141, 60, {
  note((18, top-edge - 3), [first bank], side: right, colour: faint, size: 9pt)
  for row in range(8) { note((18, top-edge + (row + 0.5) * height), [row #row], side: right, size: 9pt) }
  note((18, top-edge + 8 * height + 3), [reads of each], side: right, colour: faint, size: 9pt)
  tile(20, [*In order*], (row, place) => place)
  tile(84, [*Swizzled*], (row, place) => place.bit-xor(row))
})
