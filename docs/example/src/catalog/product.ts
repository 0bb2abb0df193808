// Products and their prices.
export interface Product {
  name: string;
  cents: number;
}

export function priceOf(product: Product): number {
  return product.cents;
}
