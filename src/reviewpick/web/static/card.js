// One review as a card.

const MOST_TIPS = 3;

function starsOf(rating, words) {
  const label = words.say("stars", { rating: Math.round(rating * 10) / 10 });
  return h(
    "span.stars",
    { role: "img", "aria-label": label, title: label, style: { "--filled": `${rating * 20}%` } },
    "★★★★★",
  );
}

/** `review` is a pick, or a plain review with no highlights or reason. `onExpand` hears of "Read more". */
function cardOf(review, words, onExpand = () => {}) {
  const facts = [
    review.author && h("bdi", {}, review.author),
    review.date && h("time", { datetime: review.date }, words.date(review.date)),
    review.verified && h("span", {}, words.say("verified")),
    review.incentivised && h("strong", {}, words.say("incentivised")),
    review.helpful_votes > 0 && h("span", {}, words.say("votes", { count: review.helpful_votes })),
  ];
  const reason = words.labels.covers
    ? review.covers?.length && words.say("covers", { topics: words.list(review.covers) })
    : review.reason;
  const tips = (review.tips ?? []).filter((tip) => !review.reason.includes(tip.text));
  return h(
    "li.card",
    { tabindex: -1, "data-review": review.review_id },
    h(
      "div.top",
      {},
      review.rating != null && starsOf(review.rating, words),
      review.title && h("h3.title", { dir: "auto" }, review.title),
    ),
    h("p.facts", {}, facts),
    textOf(review, words, onExpand),
    reason && h("p.reason", {}, reason),
    tips.length &&
      h(
        "ul.tips",
        {},
        tips.slice(0, MOST_TIPS).map((tip) => h("li", { dir: "auto" }, tip.text)),
      ),
  );
}

function textOf({ text, highlights = [] }, words, onExpand) {
  const letters = Array.from(text);
  const [whole, short] = [[[0, letters.length]], excerptOf(letters, highlights)];
  const paragraph = h("p.text", { dir: "auto" }, marked(letters, short, highlights, words));
  if (String(short) === String(whole)) return [paragraph];

  const button = h("button.read-more", { type: "button", "aria-expanded": false }, words.say("readMore"));
  button.addEventListener("click", () => {
    const opening = button.getAttribute("aria-expanded") === "false";
    paragraph.replaceChildren(...marked(letters, opening ? whole : short, highlights, words));
    button.setAttribute("aria-expanded", opening);
    button.textContent = words.say(opening ? "readLess" : "readMore");
    if (opening) onExpand();
  });
  return [paragraph, button];
}

/** The ranges' text with its highlights marked, and an ellipsis wherever text is left out. */
function marked(letters, ranges, highlights, words) {
  const nodes = [];
  const cut = (start, end) => letters.slice(start, end).join("");
  for (const [first, last] of ranges) {
    if (first > 0) nodes.push(nodes.length ? "\u00a0… " : "…\u00a0");
    let at = first;
    for (const highlight of highlights) {
      const [start, end, tone] = [Math.max(highlight.start, at), Math.min(highlight.end, last), toneOf(highlight)];
      if (start >= end) continue;
      const title = [tone !== "neutral" && words.say(tone), words.list(highlight.aspects)].filter(Boolean).join(": ");
      nodes.push(cut(at, start), h(`mark.${tone}`, { title }, cut(start, end)));
      at = end;
    }
    nodes.push(cut(at, last));
  }
  return ranges.at(-1)[1] < letters.length ? [...nodes, "\u00a0…"] : nodes;
}
