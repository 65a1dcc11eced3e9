// Where the shapes in the benchmarks of matrix products come from.
#let PRODUCTS = (
  "4096": [large square], "1x4096x4096": [language model, one token], "1x50257x768": [its vocabulary],
  "8x11008x4096": [8 tokens], "64x4096x14336": [64 tokens], "128x4096x4096": [128 tokens],
  "2048x11008x4096": [2,048 tokens], "1024x50257x768": [vocabulary, in training], "2048x3072x768": [BERT],
  "197x768x768": [vision transformer], "12544x64x147": [ResNet, first layer], "49x512x4608": [ResNet, late layer],
  "60000x10x784": [classifying digits], "100000x1x128": [similarity search], "1000000x3x3": [rotating points],
  "64x64x65536": [covariance], "128": [square], "512": [square], "1000": [square], "1536": [square],
  "1024-unaligned": [square], "333x777x555": [odd sizes], "4097x4095x1023": [odd sizes],
  "4000x4088x4104": [multiples of 8],
)
