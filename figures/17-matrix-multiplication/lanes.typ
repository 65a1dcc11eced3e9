#import "../lib/draw.typ": *
#let (cell, top-edge) = (6.5, 14)
#let warp(x, title, lane-at, cost) = {
  note((x + 4 * cell, 2.5), strong(title))
  for col in range(8) { note((x + (col + 0.5) * cell, top-edge - 3), $b_#col$, colour: shared.line) }
  for row in range(4) {
    note((x - 2, top-edge + (row + 0.5) * cell), $a_#row$, side: right, colour: shared.line)
    cells((x, top-edge + row * cell), (cell, cell), range(8).map(col => lane-at(row, col)),
      role: col => if lane-at(row, col) < 4 { active } else { plain })
  }
  note((x + 4 * cell, top-edge + 4 * cell + 5), cost, size: 9pt)
}
#let in-squares(row, col) = 16 * calc.quo(row, 2) + 4 * calc.quo(col, 2) + 2 * calc.rem(row, 2) + calc.rem(col, 2)

#canvas(136, 48, {
  warp(9, [In reading order], (row, col) => 8 * row + col, [2 wavefronts for $A$, and 4 for $B$])
  warp(81, [In squares], in-squares, [2 wavefronts for $A$, and 2 for $B$])
})
