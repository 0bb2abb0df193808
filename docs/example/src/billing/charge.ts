// Takes payment for a cart.
import type { Session } from "../accounts/session";
import { total } from "../cart/cart";
import type { Product } from "../catalog/product";
import { invoiceFor } from "./invoice";

export interface Charge {
  customer: string;
  cents: number;
}

export function charge(session: Session, products: Product[]): string {
  return invoiceFor({ customer: session.customer, cents: total(products) });
}
