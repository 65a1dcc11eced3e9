#import "../lib/chart.typ": *
#ladder("attention", unit: "TFLOP/s", labels: (
  by-warps: [a warp for each query], mma: [tiles, with `mma.sync`], wgmma: [`wgmma`, in order],
  overlapped: [overlapped], attention: [persistent blocks], flash: [FlashAttention-2],
  cudnn: [cuDNN], unfused: [three kernels],
))
