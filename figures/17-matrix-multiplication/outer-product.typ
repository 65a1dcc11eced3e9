#import "../lib/draw.typ": *
#let (cell, bottom) = (4.4, 47)
#let thread-tile(x, rows, cols) = {
  let y = bottom - rows * cell
  let line(at, count, role) = cells(at, (cell, cell), ("",) * count, role: role)
  line((x + cell + 2, y - cell - 2), cols, shared)
  for row in range(rows) {
    line((x, y + row * cell), 1, shared)
    line((x + cell + 2, y + row * cell), cols, active)
  }
  let middle = x + cell / 2 + 1 + cols * cell / 2
  note((middle, bottom + 9))[
    *#rows × #cols* \ #(rows + cols) floats read \ #(rows * cols) FMA#if rows * cols > 1 [s]
  ]
}

#canvas(128, 64, {
  thread-tile(8, 1, 1)
  thread-tile(37, 4, 4)
  thread-tile(82, 8, 8)
  note((80, bottom - 7.5 * cell), [from `a_tile`], side: right, colour: shared.line)
  note((88.4 + 4 * cell, 2.3), [from `b_tile`], colour: shared.line)
  node((88.4 + 2 * cell, bottom - 4.7 * cell), (4 * cell, 1.4 * cell), `sums`)
})
