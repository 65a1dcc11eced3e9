#import "../lib/draw.typ": *
#let (long, thin, y, row) = (36, 8, 19, 9)
#let matrix(at, size, name, role, marked: false) = {
  node(at, size, name, role: role, radius: 0)
  if marked { node((at.at(0), at.at(1) + row), (size.at(0), 2.5), [], role: active, radius: 0) }
}

#canvas(142, 66, {
  matrix((4, y), (thin, long), $Q$, device, marked: true)
  matrix((15, y - thin - 3), (long, thin), $K^T$, device)
  matrix((15, y), (long, long), [$S$, the scores], fault, marked: true)
  arrow((53, y + row + 1.25), (69, y + row + 1.25))
  note((61, y + row - 2.5), [softmax])
  matrix((71, y), (long, long), [$P$, the weights], fault, marked: true)
  note((111, y + long / 2), $times$)
  matrix((115, y), (thin, long), $V$, device)
  note((127, y + long / 2), $=$)
  matrix((131, y), (thin, long), $O$, device, marked: true)
  span(4, 4 + thin, y + long + 3, $d$)
  span(15, 15 + long, y + long + 3, [$N$, the sequence length])
  note((33, 4), [a column for each key], colour: faint)
  note((89, y - 4), [a row for each query], colour: faint)
})
