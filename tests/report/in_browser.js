// Added to a report by program_test.cpp. It presses every button, and prints what is wrong.
(() => {
  const faults = [];
  const texts = [];
  const files = [];
  // Reading a real Blob would finish after the page has been dumped.
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(parts, options);
      texts.push(parts.join(""));
    }
  };
  HTMLAnchorElement.prototype.click = function () {
    files.push(this.download);
  };
  for (const button of document.querySelectorAll("button")) button.click();
  for (const [i, name] of files.entries()) {
    const text = texts[i];
    if (name.endsWith(".svg")) {
      const file = new DOMParser().parseFromString(text, "image/svg+xml");
      if (file.querySelector("parsererror") || !file.querySelector("svg text")) faults.push(name);
    } else if (name === "rows.csv" && !text.startsWith("\uFEFFrow,split,fold,'=y</span>&amp,")) {
      faults.push(text.slice(0, 40));
    }
  }
  if (!files.includes("rows.csv") || !files.includes("1-predicted-against-actual.svg"))
    faults.push("files: " + files);
  if (document.querySelector("img, [src], [href]")) faults.push("an element that loads");

  for (const svg of document.querySelectorAll("svg")) {
    const page = svg.getBoundingClientRect();
    const boxes = [];
    for (const text of svg.querySelectorAll("text")) {
      const a = text.getBoundingClientRect();
      const slack = 2;
      if (Math.min(a.left - page.left, page.right - a.right, a.top - page.top,
                   page.bottom - a.bottom) < -slack)
        faults.push("cut off: " + text.textContent);
      if (text.getAttribute("transform")?.includes("(-45")) continue;
      if (boxes.some((b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
                            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack))
        faults.push("overlaps: " + text.textContent);
      boxes.push(a);
    }
  }
  const paper = getComputedStyle(document.querySelector("svg rect")).fill;
  if (paper !== getComputedStyle(document.body).backgroundColor) faults.push("paper " + paper);
  document.documentElement.textContent = `Faults: [${faults}] on ${paper}`;
})();
