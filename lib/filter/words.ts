/** Chinese, Japanese and Korean characters begin with these bytes in UTF-8, and take three. */
const standsAlone = (byte: number): boolean => byte >= 0xe3 && byte <= 0xed;

const isInWord = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte < 128 ? /[a-z0-9]/i.test(String.fromCharCode(byte)) : !standsAlone(byte)),
);

/**
 * Words end at ASCII's spaces and punctuation, and a character of a script without spaces is a word by itself. Only two
 * neighbouring characters decide a boundary, so a part of a text splits just as it does within the text.
 */
export function forEachWord(utf8: Uint8Array, visit: (start: number, end: number) => void): void {
  for (let at = 0; at < utf8.length;) {
    const start = at;
    while (at < utf8.length && isInWord[utf8[at]!]) at++;
    if (at > start) visit(start, at);
    else if (standsAlone(utf8[at]!)) visit(start, (at += 3));
    else at++;
  }
}

export interface WordPattern {
  /** Found in a word between two line breaks. */
  text: string;
  /** A sample with such a word has the searched text. Otherwise it only may. */
  isWhole: boolean;
}

/** What the words of any sample that has the text must hold, the longest first. */
export function patternsOf(folded: string): WordPattern[] {
  const utf8 = new TextEncoder().encode(folded);
  const patterns: WordPattern[] = [];
  forEachWord(utf8, (start, end) => {
    const word = new TextDecoder("utf-8", { ignoreBOM: true }).decode(utf8.subarray(start, end));
    const text = (start > 0 ? "\n" : "") + word + (end < utf8.length ? "\n" : "");
    patterns.push({ text, isWhole: text === word });
  });
  return patterns.sort((a, b) => b.text.length - a.text.length);
}
