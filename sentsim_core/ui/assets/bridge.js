// Sends the visitor's acts to the server, and keeps the browser's history as a picture of the view that comes back.
// A link or a control holds its act in data-act. ui/acts.py is the other end.

const UNSENT = "sentsim-unsent";
const PAUSE = { range: 120, text: 400 };

class Bridge {
  number = 0;
  waiting = []; // Acts that the server has not confirmed.
  draft = null; // Text that is being typed, or a slider that is being dragged.
  editing = null; // The control that made the newest entry in the history.

  constructor() {
    addEventListener("input", (event) => this.onInput(event.target));
    addEventListener("change", (event) => this.onChange(event.target));
    addEventListener("click", (event) => this.onClick(event), true);
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("popstate", () => this.onBackOrForward());
    addEventListener("pagehide", () => this.keepUnsent());
    addEventListener("beforeunload", (event) => this.hasUnkeptWork && event.preventDefault());
  }

  send(act, control = null) {
    // Numbers rise across reloads too.
    this.number = Math.max(this.number + 1, Date.now());
    this.waiting.push({ act: { ...act, number: this.number }, control });
    if (control) control.lastAct = this.number;
    this.setStateValue("acts", this.waiting.map((one) => one.act));
  }

  sendDraft() {
    if (!this.draft) return;
    const { control, act, timer } = this.draft;
    clearTimeout(timer);
    this.draft = null;
    control.isDraft = false;
    this.send(act, control);
  }

  onInput(control) {
    if (!control.dataset?.act) return;
    if (this.draft?.control !== control) this.sendDraft();
    clearTimeout(this.draft?.timer);
    const value = control.type === "checkbox" ? (control.checked ? "1" : "") : control.value;
    this.draft = { control, act: { ...JSON.parse(control.dataset.act), value } };
    control.isDraft = true;
    if (control.type === "range") control.closest("label").querySelector("output").textContent = value;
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
    if (event.key === "Enter" && (withModifier || event.target.matches?.("input"))) {
      this.sendDraft();
    } else if (!inAField && !withModifier && !event.repeat && /^[a-z]$/.test(event.key)) {
      document.querySelector(`[data-shortcut="${event.key}"]`)?.click();
    }
  }

  onClick(event) {
    if (event.target !== this.draft?.control) this.sendDraft();
    const target = event.target.closest?.("a[data-act], button[data-act]");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // The second click of a double click would land on whatever the first has brought up.
    if (event.detail > 1 && !("repeats" in target.dataset)) return;
    this.send(JSON.parse(target.dataset.act));
    const opened = document.getElementById(target.dataset.opens);
    const top = opened?.getBoundingClientRect().top;
    if (top < 0 || top > innerHeight * 0.8) opened.scrollIntoView({ behavior: "smooth" });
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

  // After a reload, or with a restarted server, the history has more than the address.
  resume() {
    const unsent = JSON.parse(sessionStorage.getItem(UNSENT));
    sessionStorage.removeItem(UNSENT);
    if (history.state?.values) this.send({ restore: history.state });
    if (unsent?.address === location.href) unsent.typed.forEach((act) => this.send(act));
  }

  record(picture, { act, control, isLeftBehind }) {
    if (act.restore || act.open || isLeftBehind || isCurrent(picture)) return;
    const goesOnEditing = control && control === this.editing && "live" in control.dataset;
    history[goesOnEditing ? "replaceState" : "pushState"](picture, "", picture.address);
    this.editing = control;
  }

  receive({ data, setStateValue, parentElement }) {
    this.setStateValue = setStateValue;
    this.hasUnkeptWork = data.hasUnkeptWork;
    if (data.cookie) document.cookie = data.cookie;
    for (const one of this.waiting) {
      if (one.act.number in data.pictures) this.record(data.pictures[one.act.number], one);
    }
    this.waiting = this.waiting.filter((one) => one.act.number > data.done);
    if (data.visit !== this.visit) this.resume();
    this.visit = data.visit;
    if (!this.waiting.length && !isCurrent(data.now)) history.replaceState(data.now, "", data.now.address);
    if (data.now.page !== this.page) scrollToTheTop(parentElement);
    this.page = data.now.page;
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
