// What stands above the picks: the item's stars, topic chips, and a box for the visitor's own words.

const FIRST_TOPICS = 6;

/** A chip for each chosen topic and each of the overview's. Pressing one changes `chosen`, and keeps it. */
function chipsOf(overview, chosen, words, onChange) {
  const mentions = new Map(overview.map((topic) => [topic.aspect, topic.mentions]));
  const chips = [...new Set([...chosen, ...mentions.keys()])].map((aspect, place) => {
    const onclick = () => {
      if (!chosen.delete(aspect)) chosen.add(aspect);
      chip.setAttribute("aria-pressed", chosen.has(aspect));
      keep("topics", chosen.size ? [...chosen] : null);
      onChange();
    };
    const count = mentions.get(aspect)?.toLocaleString(words.locale);
    const label = [h("span.topic", {}, words.topic(aspect)), " ", count && h("small", {}, count)];
    const chip = h("button.chip", { type: "button", "aria-pressed": chosen.has(aspect), onclick }, label);
    chip.hidden = place >= FIRST_TOPICS && !chosen.has(aspect);
    return chip;
  });
  const folded = chips.filter((chip) => chip.hidden);
  const unfold = ({ target }) => {
    for (const chip of folded) chip.hidden = false;
    folded[0].focus();
    target.remove();
  };
  const rest = folded.length && h("button.more-topics", { type: "button", onclick: unfold }, words.say("moreTopics"));
  return chips.length && h("fieldset.chips", {}, h("legend", {}, words.say("topicsQuestion")), chips, rest);
}

/** `onAsk` is given the words when they are sent, and nothing when the box is cleared. */
function questionOf(words, onAsk) {
  let asked = "";
  const ask = (event) => {
    event.preventDefault();
    asked = input.value.replace(/[=:]/g, " ").trim(); // to the service, these would give a weight
    onAsk(asked);
  };
  const label = words.say("askLabel");
  const oninput = (event) => asked && !input.value && ask(event);
  const input = h("input.input", { type: "search", maxlength: 200, placeholder: label, "aria-label": label, oninput });
  return h("form.question", { onsubmit: ask }, input, h("button.ask", {}, words.say("ask")));
}

function summaryOf({ mean_rating: rating, review_count: count }, words) {
  const mean = rating?.toLocaleString(words.locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const stars = rating != null && [starsOf(rating, words), h("b", { "aria-hidden": true }, mean)];
  return h("p.summary", {}, stars, words.say("reviews", { count }));
}
