// The chart of an item's aspects. It is a table, so that a screen reader has every figure.

/** `topics` is the overview for this reader, and `general` the one for no reader at all. */
function chartOf(topics, general, onChoose) {
  const usual = new Map(general.map((topic) => [topic.aspect, topic.interest]));
  const mostInterest = Math.max(...topics.map((topic) => topic.interest), ...usual.values());
  const most = (side) => Math.max(1, ...topics.map((topic) => topic[side]));
  const [mostFault, span] = [most("fault"), most("fault") + most("praise")];
  const share = (part, whole) => `${(100 * part) / whole}%`;
  const percent = (value) => `${Math.round(100 * value)}%`;

  function row({ aspect, interest, mentions, praise, fault }) {
    const everyone = usual.get(aspect) ?? 0;
    const interests = [
      h("i.interest", { style: { width: share(interest, mostInterest) } }),
      h("i.usual", { style: { left: share(everyone, mostInterest) } }),
    ];
    const sides = [
      h("i.fault", { style: { right: share(span - mostFault, span), width: share(fault, span) } }),
      h("i.praise", { style: { left: share(mostFault, span), width: share(praise, span) } }),
    ];
    const figure = (value, meaning) => h("span.figure", {}, value.toLocaleString(), h("span.unseen", {}, meaning));
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("button", { type: "button", title: "Pick for this aspect", onclick: () => onChoose(aspect) }, aspect),
      ),
      h(
        "td",
        { title: `${percent(interest)} here, ${percent(everyone)} for any reader` },
        h("div.bars", {}, h("span.track", {}, interests), figure(percent(interest), `, against ${percent(everyone)}`)),
      ),
      h(
        "td",
        { title: `Mentioned in ${mentions.toLocaleString()} of the reviews` },
        h("div.bars", {}, figure(fault, " fault it, "), h("span.track", {}, sides), figure(praise, " praise it")),
      ),
    );
  }

  const headings = ["Aspect", "Interest", "Fault and praise"].map((name) => h("th", { scope: "col" }, name));
  const key = "Bars show this reader's interest, and ticks that of any reader. Fault and praise count reviews.";
  return h(
    "table.chart",
    {},
    h("caption", {}, key),
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, topics.map(row)),
  );
}
