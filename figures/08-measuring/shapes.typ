#import "../lib/ratios.typ": *
#ratios("add", labels: (
  "768": [one token], "50257-unaligned": [a model’s scores], "786432": [1,024 tokens],
  "150528": [a small picture], "2073600": [a frame of video], "12192768": [a photograph],
  "6001215-unaligned": [a table’s column], "13230000-unaligned": [part of a song],
  "16777216": [a model’s layer],
))
