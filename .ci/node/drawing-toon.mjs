// Decodes a JSON list of TOON documents from standard input with the reference
// decoder, and prints their values.
import { json } from "node:stream/consumers";
import { decode } from "@toon-format/toon";

console.log(JSON.stringify((await json(process.stdin)).map((document) => decode(document, { strict: true }))));
