// The widget's box: its requests, its controls and its list.

const PAGE = 10; // of the list of all reviews
const HOW = { item: "howItem", cares: "howCares", reader: "howReader", history: "howHistory" };

function warn(error) {
  const unreachable = error instanceof TypeError ? ` Is the service running, with --origin ${location.origin}?` : "";
  console.warn(`review-picks: ${error.message}${unreachable}`);
}

/** The box for one set of attributes. It stays out of the page until it has reviews to show. */
class Box {
  chosen = new Set(savedTopics());
  typed = "";
  listingAll = false;
  shown = [];
  reported = new Set();

  constructor(host) {
    const read = (name) => host.getAttribute(name)?.trim() || undefined;
    const service = new URL((read("service") ?? SERVICE).replace(/\/?$/, "/"), document.baseURI);
    const history = read("history") ?? "";
    this.host = host;
    this.address = (path) => new URL(path, service);
    this.item = read("item");
    this.reader = { user: read("user"), token: read("token") };
    this.history = (history.startsWith("[") ? JSON.parse(history) : history.split(/\s*,\s*/)).slice(0, LIMITS.history);
    this.k = Math.min(Math.max(parseInt(read("k")) || 5, 1), LIMITS.k);
    this.allAddress = read("all-reviews") && new URL(read("all-reviews"), document.baseURI);
    this.words = new Wording(JSON.parse(read("labels") ?? "{}"), host.closest("[lang]")?.lang);
    const share = Number(read("holdout") ?? 0.1);
    if (!(share >= 0 && share <= 1)) throw new Error("holdout is a share from 0 to 1, such as 0.1.");
    this.trial = host.hasAttribute("events") && read("events") !== "false" ? enrol(share) : null;
    this.heldOut = this.trial?.arm === "qtrs";
  }

  close() {
    this.request?.abort();
    this.watcher?.disconnect();
  }

  /** Fetch the first reviews, or with `more` the next ones. A newer request overtakes an older one. */
  async load({ more = false, all = this.listingAll } = {}) {
    if (more && this.list.ariaBusy === "true") return;
    this.request?.abort();
    const { signal } = (this.request = new AbortController());
    this.list?.setAttribute("aria-busy", true);
    try {
      const reviews = await this.fetchReviews(all, more ? this.shown : [], signal);
      if (signal.aborted) return;
      this.listingAll = all;
      const first = !this.list;
      if (first) this.build();
      this.show(reviews, more);
      if (first) this.host.dispatchEvent(new Event("reviewpick-load", { bubbles: true }));
      else
        this.status.textContent = `${this.note.textContent} ${this.words.say("updated", { count: this.shown.length })}`;
    } catch (error) {
      if (signal.aborted) return;
      if (error.status !== 404) warn(error); // an item with no reviews yet is no fault
      if (this.list) this.note.textContent = this.status.textContent = this.words.say("failed");
      else this.host.dispatchEvent(new CustomEvent("reviewpick-error", { bubbles: true, detail: error }));
    }
    this.list?.setAttribute("aria-busy", false);
  }

  async fetchReviews(all, shown, signal) {
    const get = (what, query, headers) => call(this.address(itemPath(this.item, what)), query, { signal, headers });
    if (all) return get("all-reviews", { offset: shown.length, limit: PAGE });
    const { user, token } = this.reader;
    const wishes = { user, history: this.history, cares: [...this.chosen, this.typed] };
    const headers = user && token && !this.heldOut ? { Authorization: `Bearer ${token}` } : {};
    try {
      this.selection = await get(
        "reviews",
        { k: this.k, shown, ...(this.heldOut ? { method: "qtrs" } : wishes) },
        headers,
      );
      return this.selection.picks;
    } catch (error) {
      if (!user || ![401, 403].includes(error.status)) throw error;
      warn(error);
      this.reader = {}; // a page left open outlives its token, and the general picks are better than none
      return this.fetchReviews(all, shown, signal);
    }
  }

  build() {
    const { words, selection } = this;
    const linked = /^https?:$/.test(this.allAddress?.protocol);
    const ask = (typed) => {
      this.typed = typed;
      this.load();
    };
    const showMore = () => {
      this.report("click");
      this.load({ more: true });
    };
    const showAll = () => {
      this.report("click");
      if (!linked) this.load({ all: !this.listingAll }).then(() => this.heading.focus());
    };
    this.heading = h("h2.heading", { id: "heading", tabindex: -1 });
    const chips = chipsOf(selection.overview, this.chosen, words, () => this.load());
    this.controls = h("div.controls", {}, !this.heldOut && [chips, questionOf(words, ask)]);
    this.note = h("p.note");
    this.list = h("ol.list", { role: "list" });
    this.more = h("button.more", { type: "button", onclick: showMore }, words.say("showMore"));
    this.all = h(linked ? "a.all" : "button.all", { href: linked ? this.allAddress : null, onclick: showAll });
    this.how = h("p.how");
    this.status = h("p.unseen", { role: "status" });
    const parts = [
      this.controls,
      this.note,
      this.list,
      h("div.actions", {}, this.more, this.all),
      this.how,
      this.status,
    ];
    const box = h(
      "section.box",
      { "aria-labelledby": "heading" },
      h("div.header", {}, this.heading, summaryOf(selection, words)),
      parts,
    );
    this.host.shadowRoot.replaceChildren(box);
    this.watcher = new IntersectionObserver(
      (seen) => seen.some((entry) => entry.isIntersecting) && this.report("impression"),
    );
    this.watcher.observe(box);
  }

  show(reviews, more) {
    const { words, listingAll, heldOut } = this;
    const { basis, notes, review_count: count } = this.selection;
    const cards = reviews.map((review) => cardOf(review, words, () => this.report("click")));
    this.shown = [...(more ? this.shown : []), ...reviews.map((review) => review.review_id)];
    this.list.replaceChildren(...(more ? this.list.children : []), ...cards);

    const picked = heldOut ? "headingHelpful" : basis === "item" ? "headingGeneral" : "heading";
    const unmentioned = listingAll ? [] : [...notes.join().matchAll(/“(.*?)”/g)].map((found) => found[1]);
    this.heading.textContent = words.say(listingAll ? "headingAll" : picked);
    this.note.textContent = unmentioned.length
      ? words.say("noMatch", { topics: words.list(unmentioned, "disjunction") })
      : "";
    this.how.textContent = listingAll ? "" : words.say(heldOut ? "howHelpful" : HOW[basis]);
    this.all.textContent = words.say(listingAll ? "back" : "all", { count });
    this.controls.hidden = listingAll || heldOut;
    const [asked, most] = listingAll ? [PAGE, count] : [this.k, Math.min(count, LIMITS.shown)];
    this.more.hidden = reviews.length < asked || this.shown.length >= most;
    if (more) (cards[0] ?? this.all).focus();
  }

  /** Only what both groups can do is a click, so choosing a topic is none. */
  report(kind) {
    if (!this.trial || this.reported.has(kind)) return;
    this.reported.add(kind);
    const body = JSON.stringify({ events: [{ ...this.trial, item_id: this.item, kind }] });
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body, keepalive: true };
    call(this.address("v1/events"), {}, options).catch(warn);
  }
}
