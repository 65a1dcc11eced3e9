#import "../lib/ratios.typ": *
#import "shapes.typ": models
#ratios("attention", variant: "mma", peer: "flash", labels: models)
