// Building blocks. Strings only ever enter the page as text nodes or attribute values, so
// nothing that an entrant wrote can become markup.

const byId = (id) => document.getElementById(id);

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

function fillTable(section, headings, rows) {
  section
    .querySelector("table")
    .append(
      element("thead", {}, element("tr", {}, ...headings)),
      element("tbody", {}, ...rows.map((cells) => element("tr", {}, ...cells))),
    );
}

function nameLabel(name) {
  return element("span", { class: "name", title: name }, name);
}

function playerLabel(name, color, won = false) {
  const bead = element("span", { class: `bead ${color}`, title: color });
  return element("span", { class: won ? "player winner" : "player" }, bead, nameLabel(name));
}

/** Call `moved(event, previousEvent)` when a mouse or finger goes down, and as it drags. */
function onDrag(node, moved) {
  let previous = null;
  node.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    previous = event;
    moved(event, event);
  });
  node.addEventListener("pointermove", (event) => {
    if (!event.isPrimary || !node.hasPointerCapture(event.pointerId)) return;
    moved(event, previous);
    previous = event;
  });
}

const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);
const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
