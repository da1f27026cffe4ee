// Extras for the upload screens, all of which work without them.
"use strict";

const POLL_MILLISECONDS = 400;
const panel = document.getElementById("progress");
let waiting = false;

function show({ stage, done, total }) {
  const bar = panel.querySelector("progress");
  const count = total ? `: ${done.toLocaleString()} of ${total.toLocaleString()}` : "…";
  panel.querySelector("label").textContent = stage + count;
  if (total) {
    Object.assign(bar, { max: total, value: done });
  } else {
    bar.removeAttribute("value");
  }
  panel.hidden = false;
}

// The form is sent in the ordinary way, and this page asks how it is going until the next one arrives.
async function poll() {
  if (!waiting) return;
  if (panel.hidden) show({ stage: "Sending" });
  const report = await fetch(panel.dataset.address).then((response) => response.json()).catch(() => ({}));
  if (report.stage) show(report);
  setTimeout(poll, POLL_MILLISECONDS);
}

document.querySelector("form[data-progress]")?.addEventListener("submit", (event) => {
  if (event.target.dataset.sent > Date.now() - 2000) event.preventDefault(); // a double click
  event.target.dataset.sent = Date.now();
  if (!waiting) setTimeout(poll, POLL_MILLISECONDS);
  waiting = true;
});

// Going back can restore the page just as it was left.
addEventListener("pageshow", () => {
  waiting = false;
  panel.hidden = true;
});

const picker = document.querySelector("[data-most-bytes]");
picker?.addEventListener("change", () => {
  const most = Number(picker.dataset.mostBytes);
  const size = [...picker.files].reduce((sum, file) => sum + file.size, 0);
  picker.setCustomValidity(size > most ? `The limit is ${most / 2 ** 20} MB. Send it in parts.` : "");
  picker.reportValidity();
});

const search = document.querySelector("[data-filters]");
if (search) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  search.closest("[hidden]").hidden = false;
  search.addEventListener("input", () => {
    for (const label of document.getElementById(search.dataset.filters).children) {
      label.hidden = !plain(label.textContent).includes(plain(search.value));
    }
  });
}
