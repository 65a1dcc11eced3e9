#import "../lib/draw.typ": *
#let (tile, k-tiles, now) = (10, 3, 1)
#let (a-left, c-left, b-top, c-top) = (6, 42, 1, 37)
#let square(x, y, body, role) = node((x, y), (tile, tile), body, role: role, radius: 0)
#let k-tile(x, y, step) = square(x, y, [#(step + 1)], if step == now { shared } else { device })

#canvas(140, 68, {
  for (x, y, across) in ((a-left, c-top, k-tiles), (c-left, b-top, 4), (c-left, c-top, 4)) {
    node((x, y), (across * tile, 3 * tile), none, radius: 0)
  }
  for row in range(3) { for col in range(4) { square(c-left + col * tile, c-top + row * tile, none, plain) } }
  for step in range(k-tiles) {
    k-tile(a-left + step * tile, c-top + tile, step)
    k-tile(c-left + 2 * tile, b-top + step * tile, step)
  }
  square(c-left + 2 * tile, c-top + tile, [tile], active)
  arrow((a-left + 3, c-top + 2.3 * tile), (a-left + k-tiles * tile - 3, c-top + 2.3 * tile))
  arrow((c-left + 1.7 * tile, b-top + 3), (c-left + 1.7 * tile, b-top + k-tiles * tile - 3))
  note((a-left - 3, c-top + 1.5 * tile), $A$)
  note((c-left - 3, b-top + 1.5 * tile), $B$)
  note((c-left + 4 * tile + 3, c-top + 2.7 * tile), $C$)

  node((93, 14), (46, 43), [*The block, with K-tile #(now + 1)*], inside: center + top)
  node((98, 39), (16, 14), `a_tile`, role: shared, radius: 0)
  node((118, 22), (16, 14), `b_tile`, role: shared, radius: 0)
  node((118, 39), (16, 14), [running \ sums], role: active, radius: 0)
  arrow((114, 46), (118, 46), colour: ink)
  arrow((126, 36), (126, 39), colour: ink)
})
