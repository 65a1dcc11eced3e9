#import "../lib/ratios.typ": ratios
#import "../lib/products.typ": PRODUCTS
#ratios("sgemm", before: "large", labels: PRODUCTS)
