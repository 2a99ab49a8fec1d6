import { element } from '../dom.js';

/**
 * Draws a token, and marks its digits from the first that differs from another token's. The style sheet groups the
 * digits, so that a copy has no spaces.
 */
export function drawToken(token, other = token) {
  const digits = [...token];
  const first = token.length === other.length ? digits.findIndex((digit, index) => digit !== other[index]) : 0;
  const drawn = element('span', '', 'digits');
  drawn.append(...digits.map((digit, index) => element(first >= 0 && index >= first ? 'mark' : 'span', digit)));
  return drawn;
}

/** Draws two `{ label, token }` one above the other, and says by how much they differ. */
export function compareTokens(first, second) {
  const table = element('dl', '', 'tokens');
  for (const [own, other] of [[first, second], [second, first]]) {
    const value = element('dd');
    value.append(drawToken(own.token, other.token));
    table.append(element('dt', own.label), value);
  }
  const gap = BigInt(second.token) - BigInt(first.token);
  const words = gap < 0n ? `${(-gap).toLocaleString('en')} lower` : `${gap.toLocaleString('en')} higher`;
  table.append(element('dd', words, 'gap'));
  return table;
}
