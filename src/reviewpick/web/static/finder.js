// A text box that suggests what the service finds: a combobox, by keyboard or pointer.

/** `find(text)` gives rows of {value, name, detail}, and `onChoose` hears once one is in the box. */
function suggest(input, find, onChoose) {
  const list = h("ul.options", { id: `${input.id}-options`, role: "listbox", "aria-label": "Suggestions", hidden: "" });
  let [rows, active, latest] = [[], -1, 0];

  function draw() {
    const option = (row, place) => {
      const onmousedown = (event) => (event.preventDefault(), choose(row));
      const attributes = { id: `${list.id}-${place}`, role: "option", "aria-selected": place === active, onmousedown };
      return h("li", attributes, h("span", {}, row.name), " ", h("small", {}, row.detail));
    };
    list.replaceChildren(...rows.map(option));
    list.hidden = !rows.length;
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  async function open(text) {
    const mine = ++latest;
    const found = await find(text).catch(() => []);
    if (mine !== latest) return;
    [rows, active] = [found, -1];
    draw();
  }

  function close() {
    [rows, active, latest] = [[], -1, latest + 1];
    draw();
  }

  function choose(row) {
    input.value = row.value;
    close();
    onChoose();
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && rows.length) {
      active = active < 0 && step < 0 ? rows.length - 1 : (active + step + rows.length) % rows.length;
      draw();
    } else if (step) open(input.value);
    else if (event.key === "Enter" && active >= 0) choose(rows[active]);
    else return ["Enter", "Escape"].includes(event.key) && close();
    event.preventDefault();
  }

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false });
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("click", () => open(""));
  input.addEventListener("input", () => open(input.value));
  input.addEventListener("blur", close);
  input.addEventListener("keydown", onKey);
  input.after(list);
}
