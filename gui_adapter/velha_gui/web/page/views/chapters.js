// The player's progress: a bar for each lesson or grade, and a square for each of its exercises.

import { element } from "../../../board_view/dom.js";
import { tr } from "../words.js";

/**
 * Only the current chapter shows its squares.
 * @param {Exercise} current
 * @param {(name: string) => string} addressFor
 */
export function chapterParts(current, addressFor) {
  const marks = {
    solved: tr("solved"),
    helped: tr("solved with help"),
    missed: tr("not solved yet"),
  };
  let number = 0;
  return current.chapters.flatMap(({ title, exercises }, chapter) => {
    const open = exercises.filter(([, mark]) => mark === null || mark === "missed");
    const [done, first] = [exercises.length - open.length, number + 1];
    number += exercises.length;
    if (exercises.length === 0) return [];
    const href = addressFor((open[0] ?? exercises[0])[0]);
    const bar = element("progress", { value: done, max: exercises.length, "aria-hidden": true });
    const count = element("span", { class: "muted" }, `${done} / ${exercises.length}`);
    const heading = element(
      "a",
      { class: "chapter", href, "aria-current": chapter === current.chapter },
      element("span", {}, title),
      bar,
      count,
    );
    if (chapter !== current.chapter) return [heading];
    const squares = exercises.map(([name, mark], index) => {
      const label = `${first + index}${mark ? `: ${marks[mark]}` : ""}`;
      return element("a", {
        class: mark ?? "",
        href: addressFor(name),
        title: label,
        "aria-label": label,
        "aria-current": name === current.name,
        tabindex: -1,
      });
    });
    return [heading, element("div", { class: "squares" }, ...squares)];
  });
}
