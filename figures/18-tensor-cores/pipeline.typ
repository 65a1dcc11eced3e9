#import "../lib/draw.typ": *
#let (left-edge, width, height, trips) = (20, 20, 9, 6)
#let row(i) = 9 + i * (height + 2)
#let job(trip, i, body, role) = node((left-edge + trip * width + 1, row(i)), (width - 2, height), text(8.5pt, body), role: role, radius: 0)
#let name(trip) = [K-tile #calc.quo(trip, 4) \ trip #calc.rem(trip, 4)]

#canvas(141, 50, {
  for (i, body) in (`cp.async`, `ldmatrix`, `mma.sync`).enumerate() { note((left-edge - 2, row(i) + height / 2), body, side: right) }
  for trip in range(trips) {
    let within = calc.rem(trip, 4)
    if within < 2 { job(trip, 0, [K-tile #(calc.quo(trip, 4) + 2) \ its #($A$, $B$).at(within)], device) }
    job(trip, 1, name(trip + 1), shared)
    job(trip, 2, name(trip), active)
  }
  let x = left-edge + 3 * width
  wire((x, 6), (x, row(3) - 1), colour: ink, weight: 1.4pt)
  note((x, 3), [barrier: K-tile 1 has arrived], size: 9pt)
  arrow((left-edge, 46), (left-edge + 110, 46))
  note((left-edge + 112, 46), [time], side: left, colour: faint)
})
