#import "../lib/ratios.typ": *
#ratios("transpose", labels: (
  "4096x11008": [a model’s layer], "50257x768": [its table of words], "8x151936": [its scores],
  "32768x128": [its keys], "197x64": [a few keys], "1080x1920": [a frame of video],
  "12192768x3": [pixels to planes], "3x12192768": [planes to pixels], "13230000x2": [stereo sound],
  "6x2880000": [six channels], "1000000x17": [a table, by rows],
  "24x1000000": [a table, by columns], "9x1000003": [nine sensors], "581012x54": [measurements],
  "70000x784": [small pictures], "3024x4032-unaligned": [a photograph],
))
