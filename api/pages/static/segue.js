// What has to happen in the browser, because it cannot wait for the server or must outlive a page.

// The whole view is in the address, so Back and Forward only need to load it.
addEventListener("popstate", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The first click redraws the page, so a second, or a held key, would land on another button.
let beganOnButton = false;
function ignoreRepeat(event) {
  const isRepeat = event.detail > 1 || (event.repeat && ["Enter", " "].includes(event.key));
  if (!isRepeat) beganOnButton = Boolean(event.target.closest?.("button"));
  else if (beganOnButton) {
    event.preventDefault();
    event.stopPropagation();
  }
}
for (const type of ["mousedown", "click", "keydown"]) addEventListener(type, ignoreRepeat, true);

// When a redraw takes the focused control away, the keyboard goes to the nearest one of the same
// name, or else to the part that was redrawn: never to a control that does something else.
const controlsIn = (part) => [...part.querySelectorAll("a[href], button:enabled, input, summary, [role=checkbox]")];
const nameOf = (control) => control.ariaLabel ?? control.textContent;
const folds = () => [...document.querySelectorAll("details")];
let last = null;
addEventListener("focusin", (event) => {
  const { target } = event;
  if (target.closest("main, .toast")) {
    const parts = event.composedPath().filter((part) => part.closest?.("main"));
    // A row's button has the name of the bulk one, but acts on something else.
    const name = target.closest(".bulk-actions") ? null : nameOf(target);
    const fold = folds().indexOf(target.closest("details[open]"));
    last = { target, name, parts, fold, place: controlsIn(document).indexOf(target) };
  }
});
function restoreFocus() {
  if (!last || last.target.isConnected || document.activeElement !== document.body) return;
  const { name, parts, fold, place } = last;
  folds()[fold]?.setAttribute("open", "");
  const part = parts.find((each) => each.isConnected && each.offsetHeight);
  const all = controlsIn(document);
  const distance = (control) => Math.abs(all.indexOf(control) - place);
  const alike = part ? controlsIn(part).filter((control) => nameOf(control) === name) : [];
  const [nearest] = alike.sort((one, other) => distance(one) - distance(other));
  focusOn(nearest ?? part ?? document.querySelector("main"), { preventScroll: true });
}
function focusOn(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}
new MutationObserver(restoreFocus).observe(document.documentElement, { childList: true, subtree: true });

// A message's Undo can be many tab stops away.
addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, repeat, target }) => {
  const isUndo = key === "z" && (ctrlKey || metaKey) && !shiftKey && !repeat;
  if (isUndo && !target.closest("input, textarea, .q-dialog")) document.querySelector(".toast .undo")?.click();
});

// This tab's own storage.
const recall = (key) => JSON.parse(sessionStorage.getItem(`segue ${key}`));
const keep = (key, value) => sessionStorage.setItem(`segue ${key}`, JSON.stringify(value));

// Until its socket connects, NiceGUI holds each event on a timer of its own, so an early keystroke
// could arrive last, or after Save. The socket's own queue keeps the order, so they go there at once.
let hasConnected = false;
Object.defineProperty(window, "did_handshake", {
  get: () => hasConnected || Boolean(window.socket?.io.opts.query.implicit_handshake),
  set: (value) => (hasConnected = value),
});

// What was sent just before a connection broke is lost, so every field queues its words again.
function resendFields() {
  const fields = Object.values(mounted_app.$refs).filter((each) => each && "inputValue" in each);
  for (const field of fields) field.$emit("update:value", field.inputValue);
}
addEventListener("DOMContentLoaded", () => window.socket.on("disconnect", resendFields));

// Puts back what was typed in a field before a reload or a redraw, and says whether there was any.
function keepTyping({ component: { proxy: field } }, key) {
  const [given, kept] = [field.value, recall(key)];
  field.$watch("inputValue", (typed) => keep(key, typed === given ? null : typed));
  field.inputValue = kept ?? given;
  return field.inputValue !== given;
}

// The page makes room for a message, so that it hides nothing however long it stays.
const toastSize = new ResizeObserver(([{ target }]) =>
  document.documentElement.style.setProperty("--toast", `${target.offsetHeight}px`),
);

// A chat message stays here until the server has dealt with it. Its id makes sending again harmless.
const outbox = {
  RETRY_MS: 2000,
  PATIENCE_MS: 10000,
  field: () => document.querySelector(".composer input"),
  waiting: () => recall("outbox") ?? [],

  submit() {
    const field = this.field();
    if (field.value.trim()) this.add(field.value);
    field.value = "";
    field.focus();
  },

  suggest({ currentTarget: { textContent: words }, pointerType }) {
    if (!this.waiting().some((message) => message.words === words)) this.add(words);
    // On a phone, the field would bring up a keyboard over the reply.
    (pointerType === "touch" ? document.querySelector(".scroller") : this.field()).focus();
  },

  add(words) {
    keep("outbox", [...this.waiting(), { id: createRandomUUID(), words, at: Date.now() }]);
    this.flush();
  },

  settle(id, wasRefused) {
    const message = this.waiting().find((each) => each.id === id);
    if (message && wasRefused) this.field().value ||= message.words;
    keep("outbox", this.waiting().filter((each) => each.id !== id));
    this.report();
  },

  flush() {
    if (!this.field()) return;
    if (window.socket?.connected) this.waiting().forEach((message) => emitEvent("say", message));
    this.report();
  },

  report() {
    const [first] = this.waiting();
    const isCut = hasConnected && !(window.socket.connected && navigator.onLine);
    const isLate = first && (isCut || Date.now() - first.at > this.PATIENCE_MS);
    const cause = isCut ? "The connection is down." : "There is no reply yet.";
    const words = isLate ? `${cause} “${first.words}” is kept, and is sent again until it is answered.` : "";
    const place = document.querySelector(".unsent");
    if (place.textContent !== words) place.textContent = words;
  },
};
setInterval(() => outbox.flush(), outbox.RETRY_MS);
