// A picture answers its control at once, from what the server has already worked out for each of the control's steps.
// The app and the static course both run this.

const DONE = "sentsim-done-";

function followControl(control) {
  const picture = control.closest("[data-picture]");
  if (!picture) return;
  const step = control.type === "range" ? Math.round((control.value - control.min) / control.step) : control.selectedIndex;
  if (control.type === "range") picture.style.setProperty("--at", (control.value - control.min) / (control.max - control.min));
  for (const text of picture.querySelectorAll("[data-steps]")) text.textContent = text.dataset.steps.split("|")[step];
  for (const frame of picture.querySelectorAll("[data-frame]")) frame.hidden = Number(frame.dataset.frame) !== step;
}

// The button goes with its frame, so the focus moves on to its twin in the next.
function showFrame(button) {
  const picture = button.closest("[data-picture]");
  const control = picture.querySelector("select");
  control.value = button.dataset.shows;
  for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
  const twins = [...picture.querySelectorAll("[data-frame]:not([hidden]) button")];
  (twins.find((twin) => twin.textContent.toLowerCase() === button.textContent.toLowerCase()) ?? control).focus();
}

function markLessonsDone(root) {
  for (const link of root.querySelectorAll("[data-lesson]")) {
    link.classList.toggle("done", localStorage.getItem(DONE + link.dataset.lesson) !== null);
  }
}

if (!window.followsPictures) {
  window.followsPictures = true;
  addEventListener("input", (event) => followControl(event.target));
  addEventListener("click", ({ target }) => {
    if (target.dataset?.shows) showFrame(target);
    if (target.dataset?.completes) localStorage.setItem(DONE + target.dataset.completes, "1");
  });
}
