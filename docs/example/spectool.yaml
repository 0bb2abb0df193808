version: 1
rules:
  - layers: [src/billing, src/cart, [src/catalog, src/accounts]]
