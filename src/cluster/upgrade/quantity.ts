import type { Amounts } from "../../upgrade/facts.js";
import { object } from "../objects/raw.js";

const QUANTITY = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:[eE]([+-]?\d+)|([KMGTPE])i|([numkMGTPE]))?$/;
const POWERS: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** In thousandths, rounded up as the scheduler does. */
export function thousandthsOf(value: unknown): number | undefined {
  const [, digits, exponent, binary, decimal = ""] = QUANTITY.exec(String(value)) ?? [];
  if (digits === undefined) return undefined;
  const scaled = Number(`${digits}e${3 + Number(exponent ?? POWERS[decimal] ?? 0)}`);
  return Math.ceil(binary ? scaled * 1024 ** ("KMGTPE".indexOf(binary) + 1) : scaled);
}

export function amountsOf(raw: unknown): Amounts {
  return Object.fromEntries(Object.entries(object(raw)).map(([name, value]) => [name, thousandthsOf(value) ?? 0]));
}
