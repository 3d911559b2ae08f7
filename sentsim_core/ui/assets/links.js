// Shows HTML that the server escaped. A click on a link to one of our pages goes back to the server, so that the
// visitor's session, and with it an uploaded file, lives on. The link still opens in a new tab as any other does.
export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ss");
  if (root.shown !== data) {
    const focused = [...root.querySelectorAll("a")].indexOf(document.activeElement);
    root.innerHTML = root.shown = data;
    root.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
  }
  root.onclick = (event) => {
    const href = event.target.closest("a")?.getAttribute("href");
    if (href?.startsWith("./") && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      setTriggerValue("go", href);
      // On a narrow screen, what a row of a list opens lies beneath the whole list.
      const next = root.closest('[data-testid="stColumn"]')?.nextElementSibling;
      if (event.target.closest(".ss-card, .ss-score") && next?.getBoundingClientRect().left < innerWidth / 4) {
        next.scrollIntoView({ behavior: "smooth" });
      }
    }
  };
}
