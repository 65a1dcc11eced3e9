#import "../lib/draw.typ": *

#canvas(140, 56, {
  node((1, 14), (17, 10), `my.cu`)
  node((26, 6), (28, 11), [clang, for \ the device], role: device)
  node((26, 21), (28, 11), [clang, for \ the host], role: host)
  node((62, 14), (20, 10), `lower`, role: host)
  node((90, 14), (24, 10), [clang], role: host)
  node((122, 14), (17, 10), `my`, role: active)
  for y in (11.5, 26.5) {
    let middle = 19 + (y - 19) / 4
    arrow((18, middle), (26, y))
    arrow((54, y), (62, middle))
  }
  for x in (82, 114) { arrow((x, 19), (x + 8, 19)) }
  node((83, 1), (38, 8), [the simulator's runtime], role: device)
  arrow((102, 9), (102, 14))

  wire((72, 24), (72, 35), dashed: true)
  node((58, 35), (52, 19), inside: left + horizon, [
    #text(fill: device.line)[`about_to_read(&in[t]);`] \
    #text(fill: device.line)[`about_to_write(&tile[t]);`] \
    `tile[t] = in[t];`
  ])
  note((112, 42), [added to \ every access], side: left, colour: device.line, size: 8.5pt)
})
