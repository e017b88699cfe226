// What to show of a long review before "Read more". Offsets count code points, as the service's do.

const SHORT = 280;
const NEAR = 24; // a gap of no more than this is shown rather than cut

const toneOf = ({ side }) => side ?? "neutral";

/** The [start, end] ranges to show: highlighted passages, with the first fault and the first praise always among them. */
function excerptOf(letters, highlights) {
  const whole = [[0, letters.length]];
  if (letters.length <= SHORT + 2 * NEAR) return whole;
  if (!highlights.length) return [[0, wordEnd(letters, SHORT)]];

  const passages = [];
  for (const highlight of highlights) {
    const last = passages.at(-1);
    if (last && highlight.start - last.end <= 3) last.end = Math.max(last.end, highlight.end);
    else passages.push({ start: highlight.start, end: highlight.end, tones: new Set() });
    passages.at(-1).tones.add(toneOf(highlight));
  }
  const kept = new Set(["fault", "praise"].flatMap((tone) => passages.find(({ tones }) => tones.has(tone)) ?? []));
  const size = () => [...kept].reduce((sum, { start, end }) => sum + end - start, 0);
  for (const passage of passages) if (!kept.size || size() + passage.end - passage.start <= SHORT) kept.add(passage);

  const ranges = [];
  for (const { start, end } of passages.filter((passage) => kept.has(passage))) {
    const [last, stop] = [ranges.at(-1), Math.min(end, wordEnd(letters, start + 2 * SHORT))];
    if (last && start - last[1] <= NEAR) last[1] = stop;
    else ranges.push([!last && start <= NEAR ? 0 : start, stop]);
  }
  if (letters.length - ranges.at(-1)[1] <= NEAR) ranges.at(-1)[1] = letters.length;
  return ranges;
}

/** `end`, moved on to the end of its word if that is near. */
function wordEnd(letters, end) {
  const rest = letters.slice(end, end + NEAR).findIndex((letter) => /\s/.test(letter));
  return end + Math.max(rest, 0);
}
