// The staff's page: one item and one reader, with the methods side by side.

const ABOUT = {
  personal: "This reader's topics, fair to all opinion",
  ptrs: "Helpful votes, weighted by interests",
  ctrs: "Helpful votes, covering every aspect",
  qtrs: "The most helpful votes",
  perview: "Bears out the tips that fit this reader",
  effmaxcover: "Bears out the most tips",
};
const TAKES_CARES = ["personal", "ptrs", "perview"];
const FIELDS = ["item", "user", "cares", "k"];

const words = new Wording({}, "en");
const byId = (id) => document.getElementById(id);
const get = (path, query, signal) => call(new URL(path, SERVICE), query, { signal });
const reviewCount = (count) => words.say("reviews", { count });
let request;

async function compare() {
  request?.abort();
  const { signal } = (request = new AbortController());
  const [typed, user, cares, k] = FIELDS.map((id) => byId(id).value.trim());
  const methods = [...document.querySelectorAll("#methods :checked")].map((box) => box.value);
  byId("results").ariaBusy = true;
  try {
    const [found] = await get("v1/items", { search: typed, limit: 1 }, signal);
    if (!found) throw new Error(typed ? `No item's name or id holds “${typed}”.` : "The index has no reviews.");
    const item = found.item_id;
    if (document.activeElement !== byId("item") || typed) byId("item").value = item;
    // After the #, so that a reader's id reaches no log when the address is shared.
    history.replaceState(
      null,
      "",
      `${location.href.split("#")[0]}#${new URLSearchParams({ item, user, cares, k, methods })}`,
    );

    const pick = (method) =>
      get(itemPath(item, "reviews"), { method, user, k, cares: TAKES_CARES.includes(method) && cares }, signal);
    const personal = pick("personal");
    const columns = methods.map((method) => columnOf(method, method === "personal" ? personal : pick(method)));
    const [selection, general] = await Promise.all([personal, get(itemPath(item, "overview"), {}, signal)]);
    byId("about").replaceChildren(...aboutOf(selection, general));
    byId("columns").replaceChildren(...columns);
    byId("status").textContent = "";
    byId("announcement").textContent = `Picks for ${selection.item_name ?? item}${user && `, read by ${user}`}. ${cares}`;
    byId("results").hidden = false;
  } catch (error) {
    if (signal.aborted) return;
    byId("status").textContent = error.message;
    byId("results").hidden = true;
  }
  byId("results").ariaBusy = false;
}

function aboutOf({ item_id: id, item_name: name, mean_rating: rating, review_count: count, overview }, general) {
  const choose = (aspect) => ((byId("cares").value = aspect), compare());
  const snippet = `<script src="${SERVICE}widget.js" defer></script>\n${h("review-picks", { item: id }).outerHTML}`;
  return [
    h("h2", { dir: "auto" }, name ?? id),
    h("p.summary", {}, rating != null && [starsOf(rating, words), ` ${rating.toFixed(1)} · `], reviewCount(count)),
    chartOf(overview, general, choose),
    h(
      "details",
      {},
      h("summary", {}, "Put it on a page"),
      h("p", {}, "List the page's site with --origin, and paste in:"),
      h("pre", {}, snippet),
    ),
  ];
}

/** Each column fills in by itself, so that a slow method or one that refuses holds up no other. */
function columnOf(method, pending) {
  const body = h("div.picks", { "aria-busy": true }, h("p.figures", {}, "Picking…"));
  const show = ({ picks, notes }) => {
    const ratings = picks.map((pick) => pick.rating).filter((rating) => rating != null);
    const length = picks.reduce((sum, pick) => sum + pick.text.split(/\s+/).length, 0);
    const mean = ratings.length ? ` · mean ${(ratings.reduce((a, b) => a + b) / ratings.length).toFixed(1)} stars` : "";
    return [
      h("p.figures", {}, `${length.toLocaleString()} words${mean}`),
      ...notes.map((note) => h("p.note", {}, note)),
      h(
        "ol.list",
        { role: "list" },
        picks.map((pick) => cardOf(pick, words)),
      ),
    ];
  };
  pending
    .then(show, (error) => [h("p.note", {}, error.message)])
    .then((parts) => {
      body.replaceChildren(...parts);
      body.ariaBusy = false;
    });
  return h("section.column", { "aria-label": method }, h("h2", {}, method), h("p.meaning", {}, ABOUT[method]), body);
}

async function findItems(search) {
  const rows = await get("v1/items", { search, limit: 12 });
  return rows.map((row) => ({ value: row.item_id, name: row.name ?? row.item_id, detail: reviewCount(row.reviews) }));
}

async function findReaders(search) {
  const rows = await get("v1/readers", { search, limit: 12 });
  const name = ({ user_id: id, author }) => (author && author !== id ? `${id} (${author})` : id);
  return rows.map((row) => ({ value: row.user_id, name: name(row), detail: reviewCount(row.reviews) }));
}

function followAddress() {
  const saved = new URLSearchParams(location.hash.slice(1));
  const methods = (saved.get("methods") ?? "personal,ptrs,qtrs").split(",");
  for (const id of FIELDS) byId(id).value = saved.get(id) ?? byId(id).defaultValue;
  for (const box of document.querySelectorAll("#methods input")) box.checked = methods.includes(box.value);
  compare();
}

document.adoptedStyleSheets = [sheet];
addEventListener("hashchange", followAddress);
addEventListener("DOMContentLoaded", () => {
  const box = (method) => h("input", { type: "checkbox", value: method, onchange: compare });
  byId("methods").append(...METHODS.map((method) => h("label", { title: ABOUT[method] }, box(method), method)));
  byId("k").max = LIMITS.k;
  byId("form").addEventListener("submit", (event) => (event.preventDefault(), compare()));
  suggest(byId("item"), findItems, compare);
  suggest(byId("user"), findReaders, compare);
  followAddress();
});
