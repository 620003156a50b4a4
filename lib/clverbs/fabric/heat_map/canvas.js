// A section is a rail.
document.querySelectorAll("section").forEach(section => {
  const { hosts, flagged, rings, palette, failed, unit, shades, matrix } =
    JSON.parse(section.querySelector(".data").textContent);
  const map = section.querySelector(".map");
  const canvas = map.querySelector("canvas");
  const size = hosts.length;
  const cell = Math.max(1, Math.floor(1024 / size));
  const LABEL_HEIGHT = 14;

  const name = rank => `${rank} ${hosts[rank] ?? ""}`.trim();
  const centre = rank => `${(rank + 0.5) * cell}px`;

  // One pixel a link, which the browser enlarges.
  function draw() {
    canvas.width = canvas.height = size;
    canvas.style.width = canvas.style.height = `${size * cell}px`;
    const colours = palette.map(hex => [1, 3, 5].map(at => parseInt(hex.substr(at, 2), 16)).concat(255));
    const image = new ImageData(size, size);
    [...shades.join("")].forEach((shade, link) => image.data.set(colours[parseInt(shade, 36)], 4 * link));
    canvas.getContext("2d").putImageData(image, 0, 0);
  }

  function place(className, textContent, style) {
    const span = Object.assign(document.createElement("span"), { className, textContent });
    Object.assign(span.style, style);
    return map.appendChild(span);
  }

  // The nodes at fault are labelled first, and then regular ones wherever there is room.
  function label() {
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(LABEL_HEIGHT / cell)));
    const labelled = [];
    for (const rank of [...flagged, ...[...hosts.keys()].filter(rank => rank % stride === 0)]) {
      if (labelled.every(other => Math.abs(other - rank) * cell >= LABEL_HEIGHT)) labelled.push(rank);
    }
    const widths = labelled.map(rank => {
      const emphasis = flagged.includes(rank) ? " flagged" : "";
      place(`column${emphasis}`, name(rank), { left: centre(rank) });
      return place(`row${emphasis}`, name(rank), { top: centre(rank) }).offsetWidth;
    });
    map.style.marginTop = map.style.marginLeft = `${Math.max(...widths) + 12}px`;
  }

  function describe(from, to) {
    if (from === to) return name(from);

    const absence = parseInt(shades[from][to], 36) === failed ? "failed" : "not measured";
    return `${name(from)} → ${name(to)}: ${matrix[from][to] === null ? absence : `${matrix[from][to]} ${unit}`}`;
  }

  draw();
  label();
  // A lone link of a few pixels would be overlooked.
  if (cell < 8) rings.forEach(([from, to]) => place("ring", "", { top: centre(from), left: centre(to) }));
  canvas.addEventListener("mousemove", ({ offsetX, offsetY }) => {
    const [from, to] = [offsetY, offsetX].map(offset => Math.min(size - 1, Math.max(0, Math.floor(offset / cell))));
    section.querySelector(".readout").textContent = describe(from, to);
  });
});
