#import "../lib/draw.typ": *
#let (left-edge, copy, work, height) = (25, 12, 23, 6.5)
#let bar(x, y, width, body, role) = node((left-edge + x, y), (width, height), text(9pt, body), role: role, radius: 0)
#let barrier(x, y, rows) = wire((left-edge + x, y - 1.5), (left-edge + x, y + rows * (height + 1) + 0.5), colour: ink, weight: 1.4pt)
#let label(y, body) = note((left-edge - 3, y + height / 2), body, side: right)

#canvas(140, 52, {
  note((0, 2), [*One buffer*], side: left)
  label(7, [buffer 0])
  for k-tile in range(3) {
    let x = k-tile * (copy + work)
    bar(x, 7, copy, [copy #k-tile], device)
    bar(x + copy, 7, work, [multiply #k-tile], active)
  }
  for k-tile in range(3) { for x in (copy, copy + work) { barrier(k-tile * (copy + work) + x, 7, 1) } }

  note((0, 22), [*Two buffers*], side: left)
  for buffer in range(2) { label(27 + buffer * (height + 1), [buffer #buffer]) }
  for k-tile in range(3) {
    let y = 27 + calc.rem(k-tile, 2) * (height + 1)
    bar(calc.max(0, copy + (k-tile - 1) * work), y, copy, [copy #k-tile], device)
    bar(copy + k-tile * work, y, work, [multiply #k-tile], active)
  }
  for k-tile in range(3) { barrier(copy + k-tile * work, 27, 2) }
  arrow((left-edge, 48), (left-edge + 105, 48))
  note((left-edge + 107, 48), [time], side: left, colour: faint)
})
