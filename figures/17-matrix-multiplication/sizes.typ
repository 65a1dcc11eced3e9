#import "../lib/chart.typ": *
#sweep("sgemm-sizes", unit: "TFLOP/s", x-label: [side of the matrices], x-ticks: range(512, 3073, step: 512),
  labels: (large: [packed kernel], sgemm: `sgemm`, cublas: [cuBLAS]), roles: (large: host, sgemm: device))
