// Follows a backtest or a tuning, and shows the page afresh once it has ended or been given up for lost.

async function follow() {
  try {
    const html = await (await fetch(location.href)).text();
    const latest = new DOMParser().parseFromString(html, "text/html").getElementById("progress");
    if (!latest) return location.replace(location.pathname);
    document.getElementById("progress").value = latest.value;
  } catch {
    // The site may be restarting.
  }
  setTimeout(follow, 1000);
}

setTimeout(follow, 400);
