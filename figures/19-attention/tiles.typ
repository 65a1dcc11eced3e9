#import "../lib/draw.typ": *
#let (n, side, y0) = (6, 7.5, 24)
#let (queries, now) = (2, 3)
#let tile(x0, row, col, role, dashed: false) = node((x0 + col * side, y0 + row * side), (side, side), [], role: role, radius: 0, dashed: dashed)

#canvas(142, 78, {
  let x0 = 19
  for row in range(n) {
    for col in range(n) { tile(x0, row, col, plain, dashed: true) }
    for x in (x0 - 8, x0 + n * side + 3) {
      node((x, y0 + row * side), (5, side), [], role: if row == queries { active } else { device }, radius: 0)
    }
    for y in (y0 - 8, y0 - 15) {
      node((x0 + row * side, y), (side, 5), [], role: if row == now { shared } else { device }, radius: 0)
    }
  }
  tile(x0, queries, now, active)
  let middle = y0 + (queries + 0.5) * side
  arrow((x0 + 1, middle), (x0 + now * side - 0.5, middle), colour: active.line, weight: 1.1pt)
  note((x0 - 5.5, y0 + n * side + 3.5), $Q$)
  note((x0 + n * side + 5.5, y0 + n * side + 3.5), $O$)
  note((x0 - 2, y0 - 5.5), [keys], side: right)
  note((x0 - 2, y0 - 12.5), [values], side: right)
  note((x0 + (now + 0.5) * side, y0 - 18.5), [in shared memory], colour: shared.line)
  note((x0 + n * side / 2, y0 + n * side + 3.5), [green: in the block's registers], colour: active.line)

  let x1 = 92
  for row in range(n) {
    for col in range(row + 1, n) { tile(x1, row, col, plain, dashed: true) }
    for col in range(row) { tile(x1, row, col, active) }
    tile(x1, row, row, idle)
    let (x, y) = (x1 + row * side, y0 + row * side)
    put((0, 0), polygon(fill: active.fill, stroke: 0.6pt + active.line, mm((x, y)), mm((x, y + side)), mm((x + side, y + side))))
  }
  node((x1 + 3.2 * side, y0 + 1.1 * side), (2.6 * side, 0.8 * side), [skipped])
  note((x1 + n * side / 2, y0 - 9), [*With a causal mask*])
  note((x1 + n * side / 2, y0 - 3.5), [later keys $-->$], colour: faint)
  note((x1 - 2, y0 + 4.5 * side), [later \ queries \ ↓], side: right, colour: faint)
})
