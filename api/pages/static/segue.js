// The whole view is in the address, so Back and Forward only need to load it.
addEventListener("popstate", () => location.reload());

// An edit redraws its part of the page. Put the keyboard back on whatever took the button's place.
const controls = () => [...document.querySelectorAll(".page :is(a, button, summary, [tabindex])")];
let last = null;
addEventListener("focusin", ({ target }) => {
  last = target.matches(":focus-visible") ? { target, place: controls().indexOf(target) } : null;
});
new MutationObserver(() => {
  if (last && !last.target.isConnected && document.activeElement === document.body) {
    const { place } = last;
    last = null;
    controls()[place]?.focus({ preventScroll: true });
  }
}).observe(document.documentElement, { childList: true, subtree: true });
