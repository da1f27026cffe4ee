// Small comforts. Every page works without them.

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
}

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, (event) => closeMenus(event.target.closest(".menu")));
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.target.closest(".menu")?.querySelector("summary").focus();
  closeMenus();
});

// Leave unused filters out of the address, so that it is worth sharing.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(".filters")) return;
  for (const name of new Set(formData.keys())) if (!formData.getAll(name).some(Boolean)) formData.delete(name);
}, true);

for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());

for (const button of document.querySelectorAll("[data-share]")) {
  button.hidden = !navigator.share;
  button.addEventListener("click", () => navigator.share({ url: location.href }).catch(() => {}));
}
