#import "../lib/ratios.typ": *
#ratios("softmax", before: "registers", labels: (
  "262144x8": [choosing among experts], "301056x49": [scores of attention], "1x1000": [classifying pictures],
  "256x32000": [vocabularies],
))
