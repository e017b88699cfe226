// <review-picks item="...">: one reader's reviews of one item.

class ReviewPicks extends HTMLElement {
  static observedAttributes = [
    "item",
    "user",
    "token",
    "history",
    "k",
    "service",
    "all-reviews",
    "labels",
    "lang",
    "events",
    "holdout",
  ];
  #box;
  #due = false;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
  }

  connectedCallback() {
    this.#restart();
  }

  disconnectedCallback() {
    this.#restart();
  }

  attributeChangedCallback(name, before, after) {
    if (before !== after) this.#restart();
  }

  /** Once, however many attributes a script changes together. */
  #restart() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      this.#box?.close();
      this.shadowRoot.replaceChildren(h("slot")); // the element's own content shows until there are picks
      if (!this.isConnected || !this.getAttribute("item")?.trim()) return;
      try {
        this.#box = new Box(this);
        this.#box.load();
      } catch (error) {
        warn(error);
      }
    });
  }
}

if (!customElements.get("review-picks")) customElements.define("review-picks", ReviewPicks);
