#import "../lib/draw.typ": *
#let (w, h, y0) = (6.5, 3.8, 10)
#let marked = 5
// Four pairs of columns by 16 rows. `name` labels the marked lane's pairs.
#let fragment(x0, name) = for row in range(16) {
  for pair in range(4) {
    let lane = 4 * calc.rem(row, 8) + pair
    let role = if lane == marked { active } else if calc.quo(lane, 4) == calc.quo(marked, 4) { shared } else { plain }
    let body = if lane == marked and name != none { name(calc.quo(row, 8)) } else { text(7.5pt)[#lane] }
    node((x0 + pair * w, y0 + row * h), (w, h), body, role: role, radius: 0)
  }
}

#canvas(142, 79, {
  for row in (0, 1, 8, 9, 15) { note((9, y0 + (row + 0.5) * h), [row #row], side: right, colour: faint, size: 8pt) }
  for j in range(2) {
    let x = 11 + j * (4 * w + 2)
    fragment(x, none)
    span(x, x + 4 * w, y0 - 2, raw("s[" + str(j) + "]"), above: true)
    fragment(88 + j * 4 * w, half => text(7.5pt, weight: "bold")[r#(2 * j + half)])
  }
  span(88, 88 + 8 * w, y0 - 2, `weights[0]`, above: true)
  arrow((68, y0 + 8 * h), (85, y0 + 8 * h))
  note((76.5, y0 + 8 * h - 5.5), [softmax, \ and round])
  note((38, y0 + 16 * h + 4), [the result of one product: pairs of floats])
  note((114, y0 + 16 * h + 4), [the $A$ of the next: pairs of bf16])
})
