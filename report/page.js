const specs = JSON.parse(document.getElementById("figures").textContent);

document.querySelectorAll("figure").forEach(async (figure, at) => {
  const plot = figure.querySelector(".plot");
  const config = {
    responsive: true,
    modeBarButtons: [["zoom2d", "pan2d", "resetScale2d"]],
    displaylogo: false,
  };
  await Plotly.newPlot(plot, specs[at].data, specs[at].layout, config);
  for (const button of figure.querySelectorAll("button")) {
    const format = button.dataset.format;
    const size = { width: plot.clientWidth, height: plot.clientHeight, scale: format === "png" ? 3 : 1 };
    button.onclick = () => Plotly.downloadImage(plot, { format, filename: `figure-${at + 1}`, ...size });
  }
  const words = figure.querySelector("select");
  if (words) {
    words.onchange = () =>
      figure.querySelectorAll(".passages").forEach((own, place) => (own.hidden = place !== words.selectedIndex));
    plot.on("plotly_click", (event) => {
      words.selectedIndex = event.points[0].pointIndex;
      words.onchange();
      figure.querySelector(".passages:not([hidden])").scrollIntoView({ block: "nearest" });
    });
  }
});

document.querySelector("input")?.addEventListener("input", (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const row of document.querySelectorAll("#results tbody tr")) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
});
