// What the widget keeps in a visitor's browser. Where storage is refused, nothing is kept.

function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`reviewpick:${name}`));
  } catch {
    return null;
  }
}

function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(`reviewpick:${name}`);
    else localStorage.setItem(`reviewpick:${name}`, JSON.stringify(value));
  } catch {
    // The choice still holds for this page.
  }
}

function savedTopics() {
  const topics = recall("topics");
  return Array.isArray(topics) ? topics.map(String) : [];
}

/** The visitor's id and group, or null for one who cannot be kept in one group or asks not to be tracked. */
function enrol(heldOutShare) {
  if (navigator.globalPrivacyControl) return null;
  const saved = () => /^[0-9a-f]{32}$/.exec(recall("visitor"))?.[0];
  const hex = (byte) => byte.toString(16).padStart(2, "0");
  if (!saved()) keep("visitor", Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join(""));
  const visitor = saved();
  if (!visitor) return null;
  return { visitor, arm: parseInt(visitor.slice(0, 8), 16) / 2 ** 32 < heldOutShare ? "qtrs" : "personal" };
}
