#import "../lib/ratios.typ": *
#ratios("histogram", labels: (
  "1500-misaligned": [a network packet], "150528-skewed": [a small picture],
  "2073600-skewed": [a frame of video], "6220800-misaligned": [a picture in a file],
  "36578304-skewed": [a photograph], "8294400-constant": [a blank screen],
  "100000000-misaligned": [part of an archive],
))
