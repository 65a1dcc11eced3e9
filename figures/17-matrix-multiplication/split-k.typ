#import "../lib/draw.typ": *
#let (part, side, parts) = (15, 10, 3)
#let (a-left, b-left, c-top) = (5, 53, 49)
#let square(x, y, body, role) = node((x, y), (side, side), body, role: role, radius: 0)

#canvas(140, 62, {
  for i in range(parts) {
    let middle = 1 + (i + 0.5) * part
    node((a-left + i * part, c-top), (part, side), [part #i], role: device, radius: 0)
    node((b-left, 1 + i * part), (side, part), [part \ #i], role: device, radius: 0)
    arrow((b-left + side + 2, middle), (90, middle), colour: ink)
    note((77, middle - 3), [block #i], size: 9pt)
    square(92, middle - side / 2, none, shared)
    arrow((92 + side + 2, middle), (119, 1 + 1.5 * part + 2 * (i - 1)))
  }
  square(b-left, c-top, $C$, plain)
  square(121, 1 + 1.5 * part - side / 2, $C$, active)
  note((a-left - 3, c-top + side / 2), $A$)
  note((b-left - 3, 1 + 1.5 * part), $B$)
  span(a-left, a-left + parts * part, c-top - 2, $k$, above: true)
  note((97, c-top + 2), [partial results, \ in scratch memory], colour: shared.line, size: 9pt)
  note((126, 35), [a second \ kernel adds], colour: faint, size: 9pt)
})
