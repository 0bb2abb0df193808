// What a customer is about to buy.
import { priceOf, type Product } from "../catalog/product";

export function total(products: Product[]): number {
  return products.reduce((sum, product) => sum + priceOf(product), 0);
}
