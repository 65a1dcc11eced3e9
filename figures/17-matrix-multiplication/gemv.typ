#import "../lib/draw.typ": *
#let (cell, top-edge) = (6, 9)
// Threads 0 to 15 cover the first four rows and columns. Thread 1 is followed further.
#let matrix(x, rows, cols, later) = for row in range(rows) {
  let is-first(col) = row < 4 and col < 4
  cells((x, top-edge + row * cell), (cell, cell),
    range(cols).map(col => if is-first(col) { 4 * row + col } else if (row, col) == later { 1 }),
    role: col => if (row, col) in ((0, 1), later) { active } else if is-first(col) { device } else { plain })
}

#canvas(140, 60, {
  note((26, 2.5), [*A row times a matrix*])
  matrix(14, 6, 4, (4, 1))
  for col in range(4) { arrow((14 + (col + 0.5) * cell, top-edge + 6 * cell + 1), (14 + (col + 0.5) * cell, 52), colour: ink) }
  cells((14, 53), (cell, cell), (none,) * 4, role: shared)
  arrow((10, top-edge + 1), (10, top-edge + 6 * cell - 1))
  note((6, top-edge + 3 * cell), $k$)
  note((40, 56), [outputs], side: left, size: 9pt)
  note((40, top-edge + 4.5 * cell), [thread 1’s \ next load], side: left, size: 9pt, colour: active.line)

  note((102, 2.5), [*A matrix times a column*])
  matrix(78, 4, 6, (0, 5))
  for row in range(4) {
    let y = top-edge + row * cell
    arrow((79 + 6 * cell, y + cell / 2), (121, y + cell / 2), colour: ink)
    cells((122, y), (cell, cell), (none,), role: shared)
  }
  arrow((79, top-edge + 4 * cell + 4), (77 + 6 * cell, top-edge + 4 * cell + 4))
  note((78 + 3 * cell, top-edge + 4 * cell + 8), $k$)
  note((125, top-edge + 4 * cell + 4), [outputs], size: 9pt)
})
