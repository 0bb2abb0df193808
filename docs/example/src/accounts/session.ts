// Who is signed in.
export interface Session {
  customer: string;
}

export function signIn(customer: string): Session {
  return { customer };
}
