version: 1
rules:
  - layers: [src/billing, src/cart, [src/catalog, src/accounts]]
# Nobody works on an example, so its specs would soon count as stalled.
drift: {stalled-after: 36500d}
