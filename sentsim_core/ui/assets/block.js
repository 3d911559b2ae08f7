// Shows HTML that the server escaped. It changes only what differs, so that the focus, a selection and an open
// <details> stay as they are. It follows render/assets/pictures.js in one module.

const kindOf = (node) => `${node.nodeName}#${node.id ?? ""}.${node.classList?.[0] ?? ""}`;

function updateAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function updateChildren(parent, wanted) {
  let next = parent.firstChild;
  const removeUpTo = (node) => {
    while (next !== node) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
  };
  for (const child of [...wanted.childNodes]) {
    let match = next;
    while (match && kindOf(match) !== kindOf(child)) match = match.nextSibling;
    if (!match) {
      parent.insertBefore(child, next);
      continue;
    }
    removeUpTo(match);
    next = match.nextSibling;
    if (match.isEqualNode(child)) continue;
    if (match.nodeType === Node.TEXT_NODE) {
      match.data = child.data;
    } else {
      updateAttributes(match, child);
      updateChildren(match, child);
    }
  }
  removeUpTo(null);
}

// A control shows the view's value, unless the visitor has changed it since the server last heard.
function showValue(control, done) {
  if (control.isDraft || control.lastAct > done) return followControl(control);
  const value = control.dataset.value;
  control.edited = value;
  if (control.type === "checkbox") {
    control.checked = value === "1";
  } else if (control.value !== value) {
    // Text from another tab is added at the end of a note, and the caret stays where the visitor is typing.
    const { selectionStart, selectionEnd } = control;
    control.value = value;
    if ("merges" in control.dataset && control.matches(":focus")) control.setSelectionRange(selectionStart, selectionEnd);
  }
}

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".ss");
  if (data.key === root.key && data.serial < root.serial) return;
  Object.assign(root, { key: data.key, serial: data.serial });
  if (root.shown !== data.html) {
    const template = document.createElement("template");
    template.innerHTML = root.shown = data.html;
    updateChildren(root, template.content);
  }
  for (const control of root.querySelectorAll("[data-value]")) showValue(control, data.done);
  markLessonsDone(root);
  root.done = data.done ?? Infinity;
  window.sentsim?.markWhatIsBehind();
}
