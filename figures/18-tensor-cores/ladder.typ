#import "../lib/chart.typ": *
#let labels = (
  wmma: [WMMA], mma: `mma.sync`, padded: [WMMA, padded], swizzled: [`mma.sync`, swizzled],
  pipelined: [`mma.sync`, pipelined], one-stage: [TMA and `wgmma`], ring: [a ring of stages],
  persistent: [persistent blocks], tensor_gemm: [clusters], cublas: [cuBLAS],
)
#ladder("tensor-gemm", unit: "TFLOP/s", variants: labels.keys(), labels: labels)
