// Present travels in the address, from each page of the static course to the next.

const present = document.getElementById("present");

function carryPresent() {
  const hash = present.checked ? "#presenting" : "";
  for (const link of document.querySelectorAll("a[href]")) link.hash = hash;
  history.replaceState(null, "", hash || location.pathname);
}

present.checked = location.hash === "#presenting";
present.addEventListener("change", carryPresent);
addEventListener("pageshow", () => {
  carryPresent();
  document.querySelectorAll("[data-picture] :is(select, input)").forEach(followControl);
  markLessonsDone(document);
});

// A guess, or Reveal, puts the picture back in the state that the question is about.
addEventListener("click", ({ target }) => {
  if (!target.matches("[name^=guess], [data-completes]")) return;
  const control = target.closest(".exercise").querySelector("[data-picture] :is(select, input)");
  if (!control) return;
  control.value = control.defaultValue ?? control.querySelector("[selected]").value;
  followControl(control);
});
