// Segue's chat, on any page that has one script tag for this file.
(() => {
  "use strict";
  const script = document.currentScript;
  const api = new URL("v1/public/conversations", script.src).href;
  const options = script.dataset;
  const Recognition = window.SpeechRecognition || window.webkitSpeechRecognition;
  const KEPT_MESSAGES = 60;
  const PATIENCE_MS = 30000;

  const STYLE = `
    :host { all: initial !important; }
    * { box-sizing: border-box; margin: 0; }
    [hidden] { display: none !important; }
    .root { font: 16px/1.4 var(--font), sans-serif; color: var(--ink);
      --line: color-mix(in srgb, var(--ink) 30%, var(--paper)); }
    button, input { font: inherit; color: inherit; background: none; }
    button { cursor: pointer; border: 0; border-radius: 22px; min-width: 44px; min-height: 44px; }
    svg { width: 20px; height: 20px; vertical-align: middle; fill: none; stroke: currentColor;
      stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
    :focus-visible { outline: 2px solid var(--ink); outline-offset: 1px; }
    header :focus-visible { outline-color: currentColor; outline-offset: -3px; }
    .launcher, .panel { position: fixed; right: 16px; bottom: 16px; z-index: 2147483000;
      box-shadow: 0 4px 20px #0005; }
    .launcher, header, .send, .user { background: var(--accent); color: var(--on-accent); }
    .launcher { padding: 0 22px; min-height: 52px; border-radius: 26px; font-weight: 600; }
    .panel { display: flex; flex-direction: column; width: 390px; height: min(620px, 100dvh - 32px);
      border-radius: 12px; overflow: hidden; background: var(--paper); }
    header { display: flex; align-items: center; padding: 2px 4px 2px 16px; }
    h2 { flex: 1; font-size: 17px; overflow-wrap: anywhere; }
    .log { flex: 1; overflow-y: auto; overscroll-behavior: contain; padding: 12px; display: flex;
      flex-direction: column; gap: 8px; outline-offset: -3px; }
    .user, .bot { max-width: 90%; padding: 8px 12px; border-radius: 12px; overflow-wrap: anywhere; }
    .user { align-self: flex-end; }
    .bot { align-self: flex-start; background: color-mix(in srgb, var(--ink) 7%, var(--paper)); }
    ul { padding: 6px 0 0; list-style: none; font-size: 14px; }
    li { padding: 2px 0; }
    a { color: inherit; }
    .thumbs { margin: 0 -8px -6px; }
    .thumbs button { min-width: 36px; min-height: 36px; }
    .thumbs svg { width: 16px; height: 16px; }
    [aria-pressed=true] svg { fill: currentColor; }
    .suggestions { display: flex; flex-wrap: wrap; gap: 6px; padding: 0 12px; }
    .suggestions button { border: 1px solid var(--line); padding: 4px 12px; min-height: 36px;
      font-size: 14px; text-align: left; }
    .notice { padding: 4px 12px 0; font-size: 14px; font-weight: 600; }
    form { display: flex; gap: 4px; padding: 8px 12px 12px; }
    input { flex: 1; min-width: 0; padding: 0 12px; border: 1px solid var(--line); border-radius: 22px; }
    @media (max-width: 480px), (max-height: 480px) {
      .panel { inset: 0; width: auto; height: 100dvh; border-radius: 0; }
    }`;

  const ICONS = {
    close: "M6 6l12 12M18 6L6 18",
    send: "M4 12h15M13 6l6 6-6 6",
    again: "M5 12a7 7 0 1 0 3-5.7M8 2v5H3",
    speaker: "M4 9v6h4l5 4V5L8 9zM17 9q2 3 0 6",
    microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM12 17v4M7 17h10",
    up: "M3 11h4v9H3zM7 11l4-8q3 1 2 6h6l2 2-3 9H7z",
    down: "M3 13h4V4H3zM7 13l4 8q3-1 2-6h6l2-2-3-9H7z",
  };

  // Strings are only ever appended as text, so nothing crawled can become markup.
  function make(tag, attributes = {}, ...children) {
    const drawn = ["svg", "path"].includes(tag);
    const node = document.createElementNS(`http://www.w3.org/${drawn ? "2000/svg" : "1999/xhtml"}`, tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") node.addEventListener(name, value);
      else node.setAttribute(name, value);
    }
    node.append(...children);
    return node;
  }

  function iconButton(icon, label, attributes) {
    const picture = make("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, make("path", { d: ICONS[icon] }));
    return make("button", { type: "button", "aria-label": label, title: label, ...attributes }, picture);
  }

  // The conversation follows the reader from page to page, for as long as the tab is open.
  const saved = { ticket: null, name: "", open: false, messages: [] };
  function withStorage(use) {
    try {
      use(sessionStorage, `segue ${api}`);
    } catch {} // blocked by the reader's settings
  }
  const save = () => withStorage((storage, key) => storage.setItem(key, JSON.stringify(saved)));
  withStorage((storage, key) => Object.assign(saved, JSON.parse(storage.getItem(key))));

  const launcher = make("button", { class: "launcher", click: () => show(true) }, options.label || "Ask a question");
  const title = make("h2", { id: "title" });
  const aloud = iconButton("speaker", "Read replies aloud", { "aria-pressed": false, click: toggleSpeech });
  const log = make("div", { class: "log", role: "log", "aria-label": "Conversation", tabindex: 0 });
  const suggestions = make("div", { class: "suggestions" });
  const notice = make("p", { class: "notice", role: "alert" });
  const input = make("input", { "aria-label": "Your message", placeholder: "Type a message", maxlength: 2000, autocomplete: "off", enterkeyhint: "send" });
  const microphone = iconButton("microphone", "Speak", { "aria-pressed": false, click: listen });
  const panel = make(
    "section",
    { class: "panel", role: "dialog", "aria-labelledby": "title", keydown: onKey, keyup: keepFromPage, keypress: keepFromPage },
    make("header", {}, title, aloud, iconButton("again", "New chat", { click: startAgain }), iconButton("close", "Close", { click: () => show(false) })),
    log,
    suggestions,
    notice,
    make("form", { submit }, input, microphone, iconButton("send", "Send", { type: "submit", class: "send" })),
  );
  const root = make("div", { class: "root", lang: "en" }, launcher, panel);
  aloud.hidden = !window.speechSynthesis;
  microphone.hidden = !Recognition;

  function keepFromPage(event) {
    event.stopPropagation(); // or typing would set off the site's own shortcuts
  }

  function onKey(event) {
    keepFromPage(event);
    if (event.key === "Escape") show(false);
  }

  function show(open, moveFocus = true) {
    panel.hidden = !open;
    launcher.hidden = saved.open = open;
    save();
    if (moveFocus) (open ? input : launcher).focus();
    if (open) inOrder(() => saved.ticket || start());
    else window.speechSynthesis?.cancel();
    log.scrollTop = log.scrollHeight;
  }

  async function post(path, body = {}) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(api + path, { ...request, credentials: "omit", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) throw response;
    return response.json();
  }

  let waiting = Promise.resolve();
  function inOrder(work) {
    waiting = waiting.then(work).catch((failure) => {
      notice.textContent = failure.status === 429 ? "That was too many messages. Please wait a minute." : "The chat can't be reached just now. Please try again.";
    });
  }

  async function start() {
    const greeting = await post("");
    notice.textContent = "";
    Object.assign(saved, { ticket: greeting.ticket, name: greeting.name });
    title.textContent = greeting.name;
    add(greeting);
  }

  function startAgain() {
    inOrder(() => {
      clear();
      saved.ticket = null;
      return start();
    });
    input.focus();
  }

  function clear() {
    saved.messages = [];
    log.replaceChildren();
  }

  function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) send(text);
  }

  let unsent = null; // sent again under its own id, it cannot be answered twice
  function send(text, confidence) {
    const said = unsent?.text === text ? unsent : { text, confidence, turn_id: `${Date.now()}-${Math.random()}` };
    suggestions.replaceChildren();
    input.focus();
    inOrder(async () => {
      let bubble;
      try {
        if (!saved.ticket) await start();
        bubble = draw({ text });
        const reply = await post(`/${saved.ticket}/turns`, said);
        [unsent, notice.textContent] = [null, ""];
        if (reply.erased) clear();
        else saved.messages.push({ text });
        add(reply);
      } catch (failure) {
        if (failure.status === 404) saved.ticket = null; // it has expired
        bubble?.remove();
        [unsent, input.value] = [said, `${text} ${input.value}`.trim()];
        throw failure;
      }
    });
  }

  function add(reply) {
    saved.messages = [...saved.messages, reply].slice(-KEPT_MESSAGES);
    save();
    draw(reply);
    if (aloud.getAttribute("aria-pressed") === "true") {
      speechSynthesis.cancel();
      speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(reply.text), { lang: "en" }));
    }
  }

  function draw(message) {
    const bubble = make("div", { class: message.ticket ? "bot" : "user" }, make("p", {}, message.text));
    if (message.ticket) {
      if (message.sources.length) bubble.append(sourceList(message));
      if (message.turn) bubble.append(thumbs(message));
      const choices = message.suggestions.map((text) => make("button", { click: (event) => event.detail > 1 || send(text) }, text));
      suggestions.replaceChildren(...choices);
    }
    log.append(bubble);
    log.scrollTop = bubble.offsetTop - log.offsetTop - 12;
    return bubble;
  }

  function sourceList({ sources, generated }) {
    const items = new Map();
    for (const { title, publisher, url, licence, quote } of sources) {
      const name = [title, publisher].filter(Boolean).join(", ") || "Untitled";
      const link = /^https?:\/\//i.test(url) ? make("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name) : name;
      items.set(name, items.get(name) || make("li", { title: quote }, generated ? "Reworded from: " : "Source: ", link, licence ? `, ${licence}` : ""));
    }
    return make("ul", {}, ...items.values());
  }

  function thumbs(message) {
    const buttons = [[1, "up", "Helpful"], [-1, "down", "Not helpful"]].map(([value, icon, label]) =>
      iconButton(icon, label, { value, click: () => inOrder(() => rate(message.thumb === value ? null : value)) }),
    );
    const mark = () => buttons.forEach((button) => button.setAttribute("aria-pressed", message.thumb === +button.value));
    async function rate(thumb) {
      await post(`/${message.ticket}/turns/${message.turn}/thumb`, { thumb });
      message.thumb = thumb;
      save();
      mark();
    }
    mark();
    return make("div", { class: "thumbs" }, ...buttons);
  }

  function toggleSpeech() {
    aloud.setAttribute("aria-pressed", aloud.getAttribute("aria-pressed") !== "true");
    speechSynthesis.cancel();
  }

  let hearing = null;
  function listen() {
    if (hearing) return hearing.stop();
    window.speechSynthesis?.cancel();
    hearing = Object.assign(new Recognition(), {
      lang: navigator.language.startsWith("en") ? navigator.language : "en-GB",
      // Some browsers give 0 where they have no measure.
      onresult: ({ results }) => send(results[0][0].transcript, results[0][0].confidence || undefined),
      onerror: () => (notice.textContent = "Nothing was heard. Check the microphone, or type instead."),
      onend: () => {
        hearing = null;
        microphone.setAttribute("aria-pressed", false);
      },
    });
    microphone.setAttribute("aria-pressed", true);
    hearing.start();
  }

  // Black or white, whichever can be read on a colour.
  function readableOn(colour) {
    const canvas = Object.assign(make("canvas").getContext("2d"), { fillStyle: colour });
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) => (part / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
  }

  function takeColours() {
    const page = getComputedStyle(document.body);
    const link = document.querySelector("main a[href], p a[href]");
    const theme = document.querySelector("meta[name=theme-color]")?.content;
    const accent = options.color || theme || (link && getComputedStyle(link).color) || "#1f4e79";
    const paper = options.background || (page.backgroundColor.startsWith("rgb(") ? page.backgroundColor : "#fff");
    const look = { accent, paper, "on-accent": readableOn(accent), ink: readableOn(paper), font: page.fontFamily };
    for (const [name, value] of Object.entries(look)) root.style.setProperty(`--${name}`, value);
  }

  function mount() {
    const host = make("segue-chat");
    const shadow = host.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet(); // unlike a style tag, it needs no leave from a content policy
    sheet.replaceSync(STYLE);
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(root);
    takeColours();
    document.body.append(host);
    title.textContent = saved.name || "Chat";
    saved.messages.forEach(draw);
    show(saved.open && innerWidth > 480, false);
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mount);
  else mount();
})();
