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
