// Finds elements the way a user names them. Page.Locate describes targets.
globalThis.probe = (() => {
  const controls = "button, a[href], input, select, textarea, summary, [role], [tabindex]";

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();

  /** @param {any} element @returns {string[]} */
  const names = (element) =>
    [element.textContent, element.ariaLabel, element.placeholder, element.title, ...[...(element.labels ?? [])].map((label) => label.textContent)].map(tidy);

  /** @param {ParentNode} scope @param {string} target @param {boolean} hiddenToo @returns {Element[]} */
  function within(scope, target, hiddenToo) {
    /** @param {string} selector */
    const select = (selector) => [...scope.querySelectorAll(selector)].filter((e) => hiddenToo || e.checkVisibility({ visibilityProperty: true }));
    if (target.startsWith("css=")) return select(target.slice(4));
    const ways = [
      () => select(`[data-testid="${CSS.escape(target)}"]`),
      () => select(controls).filter((e) => names(e).includes(target)),
      () => select("#app *").filter((e) => tidy(e.textContent) === target && ![...e.children].some((c) => tidy(c.textContent) === target)),
    ];
    return ways.reduce((/** @type {Element[]} */ found, way) => (found.length ? found : way()), []);
  }

  /** @param {string} target @returns {any[]} */
  const all = (target, hiddenToo = false) =>
    target.split(" >> ").reduce((/** @type {ParentNode[]} */ scopes, part) => scopes.flatMap((scope) => within(scope, part, hiddenToo)), [document]);

  /** @param {string} target */
  const find = (target, hiddenToo = false) => all(target, hiddenToo)[0] ?? null;

  return {
    all,
    find,

    /** @param {string} target @returns {?{x: number, y: number}} where a click reaches it */
    reach(target) {
      for (const element of all(target).filter((e) => !e.disabled)) {
        for (const block of ["nearest", "center"]) {
          element.scrollIntoView({ block, inline: block, behavior: "instant" });
          const box = element.getBoundingClientRect();
          const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
          if (element.contains(document.elementFromPoint(point.x, point.y))) return point;
        }
      }
      return null;
    },

    /** @param {string} target @returns {?string} */
    text(target) {
      const element = find(target);
      if (element?.matches("input, textarea, select")) return element.value;
      return element && tidy(element.innerText ?? element.textContent);
    },

    /** @param {string} target @param {string} wanted */
    choose(target, wanted) {
      const select = find(target);
      const option = [...select.options].find((o) => o.value === wanted || tidy(o.text) === wanted);
      if (!option) throw new Error(`${target} has no option ${wanted}`);
      option.selected = true;
      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    },
  };
})();
