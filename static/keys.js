// The one optional script: keys for the buttons, chips that need no reload, and a double-click guard.
"use strict";

if (!document.documentElement.classList.contains("no-keys")) {
  document.documentElement.classList.add("keys");
  const controls = new Map();
  for (const marked of document.querySelectorAll("[data-key]")) {
    const control = marked.control ?? marked;
    if (control.matches(":disabled")) continue;
    control.setAttribute("aria-keyshortcuts", marked.dataset.key);
    controls.set(marked.dataset.key.toLowerCase(), control);
  }
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return;
    const control = controls.get(event.key?.toLowerCase());
    // A key that is held down would go on to play the next page too.
    if (event.repeat && (control || event.key === "Enter")) return event.preventDefault();
    if (!control || document.querySelector(":popover-open")) return;
    event.preventDefault();
    control.focus();
    control.click();
  });
}

// The server refuses a form that comes twice. But when it answers quickly, the second half of a
// double click lands on the next page, whose form is a new one.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button[name=move]")) event.preventDefault();
});

for (const chip of document.querySelectorAll("a[data-amount]")) {
  chip.addEventListener("click", (event) => {
    event.preventDefault();
    document.getElementById("amount").value = chip.dataset.amount;
    document.querySelector("button[value=bet]").focus();
  });
}
