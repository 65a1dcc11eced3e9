#import "../lib/ratios.typ": *
#ratios("sum", labels: (
  "256": [a batch’s losses], "50257-misaligned": [a model’s scores], "151936": [another’s scores],
  "307200": [a small frame], "2073600": [a frame of video],
  "6001215-misaligned": [a table’s column], "12192768": [a photograph],
  "13230000-misaligned": [part of a song], "45088768": [a model’s layer],
))
