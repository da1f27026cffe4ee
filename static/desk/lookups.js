// Select2 names its box after the chosen value alone, so a screen reader would not say which field it is.
{
  const nameBoxes = (within) => {
    for (const select of within.querySelectorAll("select.select2-hidden-accessible")) {
      const box = select.nextElementSibling.querySelector("[role=combobox]");
      const [label] = select.labels;
      label.id = `${select.id}_label`;
      box.setAttribute("aria-labelledby", `${label.id} ${box.getAttribute("aria-labelledby")}`);
      box.querySelector("[role=textbox]").setAttribute("aria-labelledby", label.id);
    }
  };
  django.jQuery(() => nameBoxes(document));
  document.addEventListener("formset:added", (event) => nameBoxes(event.target));
}
