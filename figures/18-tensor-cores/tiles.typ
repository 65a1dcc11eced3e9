#import "../lib/draw.typ": *
#let (unit, a-left, c-left, b-top, c-top) = (5, 18, 42, 1, 25)
#let grid(x, y, rows, cols, role) = for row in range(rows) {
  cells((x, y + row * unit), (unit, unit), range(cols).map(_ => none), role: col => role(row, col))
}

#canvas(140, 67, {
  grid(a-left, c-top, 8, 4, (row, col) => if row < 4 and col == 1 { shared } else { plain })
  grid(c-left, b-top, 4, 8, (row, col) => if col >= 4 and row == 1 { shared } else { plain })
  grid(c-left, c-top, 8, 8, (row, col) => if row < 4 and col >= 4 { active } else { plain })
  for warp in range(4) {
    let (x, y) = (c-left + calc.rem(warp, 2) * 4 * unit, c-top + calc.quo(warp, 2) * 4 * unit)
    wire((x, y), (x + 4 * unit, y), (x + 4 * unit, y + 4 * unit), (x, y + 4 * unit), (x, y), colour: ink, weight: 1.4pt)
    node((x + 3.5, y + 7.5), (13, 5), text(9pt)[warp #warp])
  }
  note((a-left - 2, c-top + 4 * unit), [tile of $A$ \ 128 × 64], side: right)
  note((c-left - 2, b-top + 2 * unit), [tile of $B$, \ on its side], side: right)
  note((c-left + 8 * unit + 3, b-top + 1.5 * unit), [four fragments of $B$], side: left, colour: shared.line)
  note((c-left + 8 * unit + 3, c-top + 2 * unit), [a warp tile: sixteen \ accumulator fragments], side: left, colour: active.line)
  note((c-left + 8 * unit + 3, c-top + 6 * unit), [the block’s tile of $C$ \ 128 × 128], side: left)
})
