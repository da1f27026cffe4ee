// Draws each chart from the JSON beside it, in the colours of the theme in use.

// Plotly's own legend would squeeze the plot flat on a phone.
function legendEntry(trace) {
  const entry = document.createElement("li");
  entry.textContent = new DOMParser().parseFromString(trace.name, "text/html").body.textContent;
  entry.style.setProperty("--swatch", trace.marker.color);
  return entry;
}

const LABEL_WIDTH = 90;

// Drops those of an axis's own labels that would run into the next, working back from the latest.
function fitTicks(axis, width) {
  const gap = (axis.tickvals.at(-1) * LABEL_WIDTH) / (width - LABEL_WIDTH);
  for (let n = axis.tickvals.length - 2; n >= 0; n--) {
    if (axis.tickvals[n + 1] - axis.tickvals[n] >= gap) continue;
    axis.tickvals.splice(n, 1);
    axis.ticktext.splice(n, 1);
  }
}

// A rating stays level on days that others play, up to the end. Day n runs from x = n - 1 to n.
function levelLine(trace, end) {
  const x = [], y = [];
  trace.x.forEach((position, n) => {
    const dayStart = Math.ceil(position) - 1;
    if (n && dayStart > x.at(-1)) {
      x.push(dayStart);
      y.push(y.at(-1));
    }
    x.push(position);
    y.push(trace.y[n]);
  });
  return { x: [...x, end], y: [...y, y.at(-1)], mode: "lines", line: trace.line, hoverinfo: "skip" };
}

function drawChart(chart) {
  const style = getComputedStyle(chart);
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  const { data, layout } = JSON.parse(chart.querySelector("script").textContent);
  const lines = data.filter((trace) => trace.meta !== "band");
  const palette = lines.length > 1 ? colour("series").split(/\s+/) : [colour("accent")];

  lines.forEach((trace, n) => {
    const color = trace.meta === "guide" ? colour("muted") : palette[n % palette.length];
    trace.marker = { color, size: 6, ...trace.marker };
    if (trace.type === "scatter") trace.line = { color, width: 2.25, ...trace.line };
  });
  for (const trace of data.filter((each) => each.meta === "band")) {
    Object.assign(trace, { line: { width: 0 }, fillcolor: `${palette[0]}2e` });
  }

  const ratings = lines.filter((trace) => trace.meta === "rating");
  if (ratings.length > 1) {
    const end = Math.max(...ratings.map((trace) => trace.x.at(-1)));
    data.unshift(...ratings.map((trace) => levelLine(trace, end)));
    for (const trace of ratings) trace.line = { width: 0 };
  }

  const named = lines.filter((trace) => trace.name && trace.showlegend !== false);
  if (layout.showlegend ?? named.length > 1) chart.querySelector(".legend").replaceChildren(...named.map(legendEntry));

  if (layout.xaxis?.ticktext && layout.xaxis.tickangle === 0) fitTicks(layout.xaxis, chart.clientWidth);
  const axis = { automargin: true, fixedrange: true, zeroline: false, gridcolor: colour("line") };
  Plotly.react(chart.querySelector(".plot"), data, {
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { family: style.fontFamily, size: 12, color: colour("muted") },
    margin: { l: 8, r: layout.xaxis?.ticktext ? 38 : 12, t: 8, b: 8 },
    hovermode: "closest",
    dragmode: false,
    hoverlabel: { bgcolor: colour("card"), bordercolor: colour("edge"), font: { color: colour("ink") }, align: "left" },
    ...layout,
    showlegend: false,
    xaxis: { ...axis, showgrid: false, linecolor: colour("line"), tickcolor: colour("edge"), ...layout.xaxis },
    yaxis: { ...axis, ticklabelstandoff: 6, ...layout.yaxis },
  }, { responsive: true, displayModeBar: false, showSendToCloud: false, showTips: false });
}

function drawCharts() {
  document.querySelectorAll(".chart").forEach(drawChart);
}

drawCharts();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);

// How many dates fit depends on the width, which changes when a phone is turned.
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) drawCharts();
  drawnWidth = innerWidth;
});
