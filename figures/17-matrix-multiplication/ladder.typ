#import "../lib/chart.typ": *
#let labels = (
  naive: [a thread for each element], tiled: [block tiles], registers: [thread tiles], packed: [packing],
  interleaved: [interleaved warp tiles], buffered: [double buffering], large: [more registers; epilogue],
  cublas: [cuBLAS],
)
#ladder("sgemm", unit: "TFLOP/s", variants: labels.keys(), labels: labels)
