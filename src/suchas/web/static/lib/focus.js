// Keeps the keyboard's place while a part of the page is replaced.

const FOCUSABLE = "a[href], button:not([hidden], :disabled), summary, input, select, textarea";
const signature = (node) => `${node.tagName} ${node.ariaLabel} ${node.textContent}`;

/** After `change`, the focus is on the same control, or on the one that has taken its place. */
export function keepingFocus(box, change) {
  const focused = document.activeElement;
  if (!box.contains(focused)) return change();
  const at = [...box.querySelectorAll(FOCUSABLE)].indexOf(focused);
  change();
  if (focused.isConnected && !focused.hidden && document.activeElement === focused) return;
  const controls = [...box.querySelectorAll(FOCUSABLE)];
  const same = controls.filter((node) => signature(node) === signature(focused));
  const heir = same.includes(controls[at]) ? controls[at] : (same[0] ?? controls[Math.min(at, controls.length - 1)]);
  (heir ?? box.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/** Focuses the first thing that `change` adds to `box`. */
export function focusingNew(box, change) {
  const watcher = new MutationObserver(() => {});
  watcher.observe(box, { childList: true, subtree: true });
  change();
  const added = watcher
    .takeRecords()
    .flatMap((record) => [...record.addedNodes])
    .find((node) => node instanceof Element);
  watcher.disconnect();
  const target = (added?.matches(FOCUSABLE) ? added : added?.querySelector(FOCUSABLE)) ?? added ?? box;
  if (!target.matches(`${FOCUSABLE}, [tabindex]`)) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}
