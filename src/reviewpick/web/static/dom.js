// Building elements and calling the service. No string is ever parsed as HTML.

const SERVICE = new URL(".", document.currentScript?.src ?? location.href).href;

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);

/** h("p.note", {title}, "text"): the class is also the element's `part`, which a page can style. */
function h(name, attributes = {}, ...children) {
  const [tag, part] = name.split(".");
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries({ class: part, part, ...attributes })) {
    if (key === "style") for (const rule of Object.entries(value)) element.style.setProperty(...rule);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null) element.setAttribute(key, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const itemPath = (item, what) => `v1/items/${encodeURIComponent(item)}/${what}`;

/** The service's JSON, or an error with its `status` and message. A list in `query` repeats its name. */
async function call(address, query = {}, options = {}) {
  const url = new URL(address);
  url.username = url.password = "";
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) if (value) url.searchParams.append(name, value);
  }
  const reply = await fetch(url, options);
  if (reply.ok) return reply.json();
  const { detail } = await reply.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? `HTTP ${reply.status}`), { status: reply.status });
}
