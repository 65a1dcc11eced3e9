#import "../lib/draw.typ": *
#let (dims, zeros, keys, beyond, queries, y) = (16, 5, 24, 8, 24, 32)
#let part(at, size, body, role) = node(at, size, body, role: role, radius: 0, dashed: role == idle)

#canvas(142, 68, {
  part((4, y), (dims, queries), $Q$, device)
  part((4 + dims, y), (zeros, queries), [0], idle)
  span(4, 4 + dims, y - 2, [80], above: true)
  span(4, 4 + dims + zeros, y + queries + 3, [96])

  let (x, above) = (29, y - 4 - dims - zeros)
  part((x, above), (keys + beyond, dims), $K^T$, device)
  part((x, above + dims), (keys + beyond, zeros), [0], idle)
  part((x, y), (keys, queries), [scores], active)
  part((x + keys, y), (beyond, queries), $-oo$, fault)
  wire((x + keys, above - 2), (x + keys, y), colour: fault.line, dashed: true)
  note((x + keys, above - 4), [the end of the text], colour: fault.line, size: 9pt)
  note((x + keys + beyond / 2, y + queries + 4), [masked], colour: fault.line, size: 9pt)

  arrow((63, y + queries / 2), (77, y + queries / 2))
  note((70, y + queries / 2 - 3.5), [softmax])
  part((79, y), (keys, queries), [weights], active)
  part((79 + keys, y), (beyond, queries), [0], fault)

  let (x, v-height) = (115, 24)
  part((x, y - 4 - v-height), (dims, v-height), $V$, device)
  part((x + dims, y - 4 - v-height), (zeros, v-height), [0], idle)
  part((x, y), (dims, queries), $O$, active)
  part((x + dims, y), (zeros, queries), [0], idle)
  note((x + dims + zeros / 2, y + queries + 4), [not stored], colour: faint, size: 9pt)
})
