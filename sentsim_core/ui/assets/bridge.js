// Sends the visitor's acts to the server, and keeps the browser's history as a picture of the view that comes back.
// A link or a control holds its act in data-act. ui/actions.py is the other end.

const UNSENT = "sentsim-unsent";
const PAUSE = { range: 120, text: 400 };
const SLOW_RUN = 200;
// What these do is worked out from the view as it was last drawn, such as the measure that a link takes along.
const DOWNLOAD = "[data-testid=stDownloadButton] button";
const DERIVED = `[data-derived], ${DOWNLOAD}`;

class Bridge {
  number = 0;
  waiting = []; // Acts that the server has not confirmed.
  draft = null; // Text that is being typed, or a slider that is being dragged.
  editing = null; // The control that made the newest entry in the history.
  typedAhead = null; // What is typed for a field that was clicked while it was disabled.
  heldClicks = []; // Clicks on derived links and downloads that wait for the page to be drawn anew.
  isReleasing = false;
  slowTimer = null; // Marks the page as slow if the run goes on.
  styles = document.body.appendChild(document.createElement("style"));
  lastMove = 0; // The last act that may have put another pair, word or measure on screen.

  constructor() {
    addEventListener("input", (event) => this.onInput(event.target));
    addEventListener("change", (event) => this.onChange(event.target));
    addEventListener("click", (event) => this.onClick(event), true);
    addEventListener("click", (event) => this.onSkip(event));
    addEventListener("pointerdown", (event) => this.onPointerDown(event.target), true);
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("popstate", () => this.onBackOrForward());
    addEventListener("pagehide", () => this.keepUnsent());
    addEventListener("beforeunload", (event) => this.hasUnkeptModels && event.preventDefault());
    // Streamlit does not run the page again after a lost connection, though the server may be a new one.
    this.app = document.querySelector("[data-test-connection-state]");
    new MutationObserver(() => {
      if (this.app.dataset.testConnectionState === "CONNECTED") this.setStateValue("reconnected", Date.now());
    }).observe(this.app, { attributeFilter: ["data-test-connection-state"] });
    new MutationObserver(() => this.onRunOrRest()).observe(this.app, { attributeFilter: ["data-test-script-state"] });
  }

  isRunning() {
    return this.app.dataset.testScriptState !== "notRunning";
  }

  onRunOrRest() {
    const showWhetherSlow = () => document.documentElement.classList.toggle("slow", this.isRunning());
    clearTimeout(this.slowTimer);
    if (this.isRunning()) this.slowTimer = setTimeout(showWhetherSlow, SLOW_RUN);
    else showWhetherSlow();
    this.releaseClick();
  }

  send(act, control = null, isBound = "bound" in (control?.dataset ?? {})) {
    // Numbers rise across reloads too.
    this.number = Math.max(this.number + 1, Date.now());
    this.waiting.push({ act: { ...act, number: this.number, visit: this.visit }, control, isBound });
    if (control) control.lastAct = this.number;
    if (!isBound) this.lastMove = this.number;
    this.setStateValue("acts", this.waiting.map((one) => one.act));
    this.markWhatIsBehind();
  }

  // Until a block has been drawn anew, it does not say "Saved.", and takes no act on what it still shows.
  markWhatIsBehind() {
    for (const root of document.querySelectorAll(".ss")) {
      root.classList.toggle("behind", Boolean(this.draft) || this.number > root.done);
      for (const control of root.querySelectorAll("[data-bound]")) {
        const isBeingDragged = control.matches("[type=range]:active");
        control.disabled = this.lastMove > root.done && !isBeingDragged;
        if (!control.disabled && control.ariaLabel === this.typedAhead?.label) this.catchUp(control);
      }
    }
    this.releaseClick();
  }

  isDrawn() {
    return !this.isRunning() && !this.waiting.length && !document.querySelector(".ss.behind");
  }

  holdClick(event) {
    const target = event.target.closest?.(DERIVED);
    if (!target || this.isReleasing) return false;
    // Another tab may have changed the stores, so the page is drawn from them anew before any download.
    if (target.matches(DOWNLOAD) && event.detail <= 1) this.send({ refresh: true }, null, true);
    if (this.isDrawn() && !target.matches(DOWNLOAD)) return false;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail <= 1) this.heldClicks.push({ target, text: target.textContent });
    return true;
  }

  releaseClick() {
    while (this.heldClicks.length && this.isDrawn()) {
      const { target, text } = this.heldClicks.shift();
      const candidates = [target, ...document.querySelectorAll(DERIVED)];
      this.isReleasing = true;
      candidates.find((one) => one.isConnected && one.textContent === text)?.click();
      this.isReleasing = false;
    }
  }

  onPointerDown(target) {
    const isWaiting = target.matches?.("textarea[data-bound]:disabled, input[data-bound][placeholder]:disabled");
    this.typedAhead = isWaiting ? { label: target.ariaLabel, text: "" } : null;
  }

  catchUp(control) {
    const { text } = this.typedAhead;
    this.typedAhead = null;
    control.focus();
    control.setSelectionRange(control.value.length, control.value.length);
    if (text) document.execCommand("insertText", false, text);
  }

  sendDraft() {
    if (!this.draft) return;
    const { control, act, timer } = this.draft;
    clearTimeout(timer);
    this.draft = null;
    control.isDraft = false;
    control.edited = act.value;
    this.send(act, control);
  }

  onInput(control) {
    if (!control.dataset?.act) return;
    if (this.draft?.control !== control) this.sendDraft();
    clearTimeout(this.draft?.timer);
    const value = control.type === "checkbox" ? (control.checked ? "1" : "") : control.value;
    this.draft = { control, act: { ...JSON.parse(control.dataset.act), value } };
    if ("merges" in control.dataset) this.draft.act.edited = control.edited;
    control.isDraft = true;
    this.markWhatIsBehind();
    control.closest(".slider")?.querySelector("output").replaceChildren(value);
    if ("live" in control.dataset) {
      this.draft.timer = setTimeout(() => this.sendDraft(), PAUSE[control.type] ?? PAUSE.text);
    }
  }

  onChange(control) {
    // Text that is sent as it is typed waits for the click that took the focus, so that the page holds still under it.
    const waitsForTheClick = "live" in (control.dataset ?? {}) && control.type !== "range";
    if (!waitsForTheClick) this.sendDraft();
  }

  onKey(event) {
    const inAField = event.target.matches?.("input, textarea, select");
    const withModifier = event.ctrlKey || event.metaKey;
    if (this.typedAhead && !withModifier && (event.key.length === 1 || event.key === "Backspace")) {
      const { text } = this.typedAhead;
      this.typedAhead.text = event.key === "Backspace" ? text.slice(0, -1) : text + event.key;
      event.preventDefault();
    } else if (event.key === "Enter" && (withModifier || event.target.matches?.("input"))) {
      this.sendDraft();
    } else if (!inAField && !withModifier && !event.repeat && /^[a-z]$/.test(event.key)) {
      document.querySelector(`[data-shortcut="${event.key}"]`)?.click();
    }
  }

  onClick(event) {
    if (event.target !== this.draft?.control) this.sendDraft();
    if (event.ctrlKey || event.metaKey || event.shiftKey || this.holdClick(event)) return;
    const target = event.target.closest?.("a[data-act], button[data-act]");
    if (!target) return;
    event.preventDefault();
    // The second click of a double click would land on whatever the first has brought up.
    if (event.detail > 1 && !("repeats" in target.dataset)) return;
    this.send(JSON.parse(target.dataset.act), null, "bound" in target.dataset);
    const opened = document.getElementById(target.dataset.opens);
    const top = opened?.getBoundingClientRect().top;
    if (top < 0 || top > innerHeight * 0.6) opened.scrollIntoView({ behavior: "smooth" });
  }

  // A plain link to an anchor would add an entry to the history.
  onSkip(event) {
    const place = document.getElementById(event.target.dataset?.skips);
    if (!place) return;
    event.preventDefault();
    place.scrollIntoView();
    place.querySelector("a")?.focus({ preventScroll: true });
  }

  onBackOrForward() {
    this.sendDraft();
    for (const one of this.waiting) one.isLeftBehind = true;
    this.editing = null;
    this.send(history.state?.values ? { restore: history.state } : { open: location.href });
  }

  keepUnsent() {
    const acts = this.waiting.map((one) => one.act).concat(this.draft?.act ?? []);
    const typed = acts.filter((act) => "value" in act);
    sessionStorage.setItem(UNSENT, JSON.stringify({ address: location.href, typed }));
  }

  // After a reload, or with a restarted server: first the view that the history holds, then what was done in it.
  resume() {
    const unsent = JSON.parse(sessionStorage.getItem(UNSENT));
    sessionStorage.removeItem(UNSENT);
    const unconfirmed = this.waiting.splice(0).filter(({ act }) => !act.restore && !act.open);
    if (history.state?.values) this.send({ restore: history.state, resumes: true });
    else if (location.hash.includes("=")) this.send({ open: location.href }); // No request carries a fragment.
    unconfirmed.forEach(({ act, control, isBound }) => this.send(act, control, isBound));
    if (unsent?.address === location.href) unsent.typed.forEach((act) => this.send(act));
  }

  record(picture, { act, control, isLeftBehind }) {
    if (act.restore || act.open || isLeftBehind || isCurrent(picture)) return;
    const goesOnEditing = control && control === this.editing && "live" in control.dataset;
    history[goesOnEditing ? "replaceState" : "pushState"](picture, "", picture.address);
    this.editing = control;
  }

  receive({ data, setStateValue, parentElement }) {
    if (data.serial < this.serial) return;
    this.serial = data.serial;
    this.setStateValue = setStateValue;
    this.hasUnkeptModels = data.hasUnkeptModels;
    if (data.styles && data.styles !== this.styles.textContent) this.styles.textContent = data.styles;
    for (const one of this.waiting) {
      if (one.act.number in data.pictures) this.record(data.pictures[one.act.number], one);
    }
    this.waiting = this.waiting.filter((one) => one.act.number > data.done);
    if (data.visit !== this.visit) {
      this.visit = data.visit;
      document.cookie = data.cookie;
      this.resume();
    }
    if (!this.waiting.length && !isCurrent(data.now)) history.replaceState(data.now, "", data.now.address);
    if (data.now.page !== this.page) scrollToTheTop(parentElement);
    this.page = data.now.page;
    document.documentElement.classList.toggle("presenting", "present" in data.now.values);
    this.releaseClick();
  }
}

function isCurrent(picture) {
  const sorted = (one) => JSON.stringify([one?.address, Object.entries(one?.values ?? {}).sort()]);
  return sorted(picture) === sorted(history.state);
}

function scrollToTheTop(element) {
  for (let around = element; around; around = around.parentElement) around.scrollTop = 0;
}

export default function (component) {
  window.sentsim ??= new Bridge();
  window.sentsim.receive(component);
}
