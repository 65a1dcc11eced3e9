#import "../lib/ratios.typ": *
#ratios("convolution", labels: (
  "28x28": [a handwritten digit], "224x224": [a classifier’s input], "640x480": [frames of video],
  "4032x3024": [a photograph], "2481x3507": [a scanned page], "80x30000": [a spectrogram],
  "13x360000": [features of speech], "921600x8": [eight signals],
))
