// Streamlit adds a history entry for each change of the address, and a switch of pages makes three. Keep one for each
// thing that the visitor does, so that Back returns to the view that they left.
if (!window.sentsimHistory) {
  window.sentsimHistory = true;
  let acted = false;
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, () => (acted = true), true);
  addEventListener("popstate", () => (acted = false), true);
  const push = history.pushState.bind(history);
  history.pushState = (...change) => {
    (acted ? push : history.replaceState.bind(history))(...change);
    acted = false;
  };
}
