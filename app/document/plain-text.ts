/** Replaces control and direction-changing characters, so that a name from a file cannot steer a terminal. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\uFFFD');
}
