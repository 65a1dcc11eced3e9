#import "../lib/draw.typ": *
#let (left-edge, vector, height) = (27, 14, 6.5)
// A row of the tile, folded at 32 floats so that each column is four banks.
#let tile-row(y, title, owner, first, verdict) = {
  note((left-edge - 3, y + height), title, side: right)
  for row in range(2) {
    let vectors = range(8 * row, 8 * row + 8)
    cells((left-edge, y + row * height), (vector, height), vectors.map(q => [lane #owner(q)]),
      role: i => if first(vectors.at(i)) { active } else { plain })
  }
  for group in range(8) {
    let asked = (group, group + 8).filter(first).len()
    note((left-edge + (group + 0.5) * vector, y + 2 * height + 3), [#asked],
      colour: if asked > 1 { fault.line } else { faint }, size: 9pt)
  }
  note((left-edge - 3, y + 2 * height + 3), verdict, side: right, colour: faint, size: 9pt)
}

#canvas(141, 51, {
  note((left-edge - 3, 2.5), [banks], side: right, colour: faint, size: 9pt)
  for group in range(8) {
    note((left-edge + (group + 0.5) * vector, 2.5), [#(4 * group)–#(4 * group + 3)], colour: faint, size: 9pt)
  }
  tile-row(6, [*Side by side*], q => calc.quo(q, 2), q => calc.even(q), [reads of each])
  tile-row(31, [*Interleaved*], q => calc.rem(q, 8), q => q < 8, [reads of each])
})
