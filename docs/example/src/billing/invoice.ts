// Writes the invoice for a charge.
import type { Charge } from "./charge";

export function invoiceFor(charge: Charge): string {
  return `${charge.customer} paid ${charge.cents} cents`;
}
