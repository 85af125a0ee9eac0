// Shows what Beamscope worked out, and computes no score. A number in place of a value is its index in the pool.
// A section has `searches` and the `scene` to open on; that of a lesson has its text, task and `outcome` too.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const pooled = (index) => data.pool[index];
const ink = (role) => (role ? `var(--ink${role})` : "none");

// Text only ever becomes a text node, so it is never read as markup.
function add(parent, tag, className, text) {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  if (text !== undefined) element.textContent = text;
  return element;
}

function draw(svg, tag, attributes, style, text) {
  const element = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  Object.assign(element.style, style);
  if (text !== undefined) element.textContent = text;
  return element;
}

class Viewer {
  constructor(parent, section) {
    this.section = section;
    this.root = parent.appendChild(document.getElementById("viewer").content.firstElementChild.cloneNode(true));
    const [coverage, beam] = this.root.querySelectorAll(".legend");
    [beam.textContent, coverage.textContent] = data.legends;
    this.part(".search").max = section.searches.length - 1;
    this.part(".stops").hidden = section.searches.length < 2;
    this.part("details").open = Boolean(section.attention);
    this.part("details").ontoggle = () => this.render();
    this.part(".step").oninput = (event) => this.go({ search: this.index, step: event.target.valueAsNumber + 1 });
    this.part(".search").oninput = (event) =>
      this.go({ search: event.target.valueAsNumber, step: this.atEnd ? 0 : this.step + 1 });
    this.part(".play").onclick = () => (this.timer ? this.pause() : this.play());
    this.go(section.scene);
  }

  part(selector) { return this.root.querySelector(selector); }
  get search() { return this.section.searches[this.index]; }
  get atEnd() { return this.step === this.search.steps.length - 1; }

  // Steps and ranks count from 1, and step 0 is the last.
  go({ search, step = 0, rank = 1 }) {
    this.pause();
    this.index = search;
    this.step = Math.min(step || Infinity, this.search.steps.length) - 1;
    this.rank = Math.min(rank, this.search.steps[this.step].length) - 1;
    this.render();
  }

  play() {
    this.go({ search: this.index, step: this.atEnd ? 1 : this.step + 1 });
    this.part(".play").textContent = "Pause";
    this.timer = setInterval(() => {
      if (!this.atEnd) this.step++;
      if (this.atEnd) this.pause();
      this.render();
    }, 450);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.part(".play").textContent = "Play";
  }

  render() {
    const { steps, settings, formula, alpha } = this.search;
    const frame = pooled(steps[this.step][this.rank]);
    this.columns = pooled(frame.columns).map(pooled);
    for (const control of [".play", ".step", ".at"]) this.part(control).hidden = steps.length < 2;
    Object.assign(this.part(".step"), { max: steps.length - 1, value: this.step });
    this.part(".search").value = this.index;
    this.part(".at").textContent = `step ${this.step + 1} of ${steps.length}`;
    this.part(".stop").textContent = this.section.stops?.[this.index] ?? `α ${alpha}`;
    this.part(".formula").textContent = formula;
    this.part(".settings").textContent = `${settings}. ${this.section.note ?? ""}`;
    this.renderSource(pooled(frame.bars).map(pooled));
    this.renderBeam(frame);
    this.renderRows(pooled(frame.rows));
    if (this.part("details").open) this.renderHeat();
  }

  renderSource(bars) {
    const source = this.part(".source");
    const words = pooled(this.search.words);
    const spaced = words.some(([, afterSpace]) => afterSpace) || this.section.glosses;
    source.replaceChildren();
    this.sourceWords = words.map(([text], index) => {
      const word = add(source, "span", spaced ? "word spaced" : "word");
      const track = add(word, "span", "track");
      add(track, "i", "bar").style.cssText = `height: ${bars[index][0]}%; --weight: ${bars[index][2]}%`;
      add(track, "i", "one").style.height = `${this.search.one}%`;
      if (this.search.floor >= 0) add(track, "i", "floor").style.height = `${this.search.floor}%`;
      word.title = `Coverage ${bars[index][1]}, weight ${bars[index][2]}%`;
      word.onmouseenter = () => this.light((row) => row === index, () => true, { source: index });
      word.onmouseleave = () => this.unlight();
      const label = add(word, "span", "", text);
      for (const gloss of this.section.glosses?.[text] ?? []) add(word, "small", "", gloss || " ");
      return label;
    });
  }

  renderBeam({ size, marks, turned }) {
    const svg = this.part(".beam");
    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${size[0]} ${size[1]}`);
    svg.setAttribute("aria-label", this.columns.map(([text]) => text).join(" "));
    this.targetWords = [];
    for (const [kind, x, y, width, height, role, more] of pooled(marks).map(pooled)) {
      if (kind === "s") {
        const d = `M${x} ${y}c${width / 2} 0 ${width / 2} ${height} ${width} ${height}`;
        draw(svg, "path", { d }, { fill: "none", stroke: ink(role), strokeWidth: more[0] });
      } else if (kind === "b") {
        draw(svg, "rect", { x, y, width, height, rx: more[0] }, { fill: ink(role), stroke: ink(more[1]) });
      } else {
        const [text, fontSize, bold, first, end] = more;
        const glow = first < end && draw(svg, "rect", { x: x - 2, y, width: width + 4, height, rx: 4, class: "glow" }, { opacity: 0 });
        // The reader's font may not be ours, so each text is held to the width that was planned for it.
        const label = draw(svg, "text",
          { x: x + width / 2, y: y + height / 2 + 0.36 * fontSize, textLength: width, lengthAdjust: "spacingAndGlyphs" },
          { fill: ink(role), fontSize: `${fontSize}px`, fontWeight: bold ? 600 : 400, textAnchor: "middle", direction: turned ? "rtl" : "ltr" },
          text);
        if (!glow) continue;
        const word = { glow, first, end };
        this.targetWords.push(word);
        label.onmouseenter = () => this.light(() => true, (column) => first <= column && column < end, { target: word });
        label.onmouseleave = () => this.unlight();
      }
    }
  }

  renderRows(rows) {
    const body = this.part("tbody");
    const focused = body.contains(document.activeElement);
    body.replaceChildren();
    rows.forEach(([runs, ...numbers], rank) => {
      const row = add(body, "tr", rank === this.rank ? "selected" : "");
      add(row, "td", "muted", rank + 1);
      const cell = Object.assign(add(row, "td"), { dir: "auto" });
      for (const [text, kind] of pooled(runs)) add(cell, "span", `kind${kind}`, text);
      for (const number of numbers) add(row, "td", "", number);
      if (this.search.steps[this.step].length < 2) return;
      row.tabIndex = 0;
      row.onclick = () => this.go({ search: this.index, step: this.step + 1, rank: rank + 1 });
      row.onkeydown = (event) => event.key === "Enter" && row.click();
      if (focused && rank === this.rank) row.focus();
    });
  }

  renderHeat() {
    const svg = this.part(".heat");
    const words = pooled(this.search.words);
    const [left, top, across, down] = [110, 70, 22, 17];
    const width = left + across * Math.max(this.columns.length, words.length) + 50;
    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${width} ${top + down * words.length}`);
    svg.style.maxWidth = `${1.25 * width}px`;
    draw(svg, "rect", { x: left, y: top, width: across * this.columns.length, height: down * words.length, class: "cell" }, { opacity: 0.05 });
    words.forEach(([text], row) => draw(svg, "text", { x: left - 6, y: top + down * row + 13 }, { textAnchor: "end" }, text));
    this.columns.forEach(([text, cells], column) => {
      const x = left + across * column;
      draw(svg, "text", { transform: `translate(${x + 14} ${top - 5}) rotate(-50)` }, {}, text);
      for (const [row, percent] of cells) {
        const cell = draw(svg, "rect", { x, y: top + down * row, width: across - 1, height: down - 1, class: "cell" }, { opacity: percent / 100 });
        draw(cell, "title", {}, {}, `${words[row][0]} → ${text}: ${percent}%`);
      }
    });
  }

  // Tints the word under the pointer, and the words on the other side by the attention between them.
  light(isRow, isColumn, { source, target }) {
    const sources = this.sourceWords.map(() => 0);
    const targets = this.columns.map(() => 0);
    this.columns.forEach(([, cells], column) => {
      for (const [row, percent] of cells.filter(([each]) => isRow(each) && isColumn(column))) {
        sources[row] = Math.max(sources[row], percent);
        targets[column] = percent;
      }
    });
    this.sourceWords.forEach((label, row) => {
      const percent = row === source ? 100 : Math.min(100, sources[row]);
      label.style.background = percent ? `color-mix(in srgb, var(--ink6) ${0.35 * percent}%, transparent)` : "";
    });
    for (const word of this.targetWords) {
      const percent = word === target ? 100 : Math.min(100, Math.max(...targets.slice(word.first, word.end)));
      word.glow.style.opacity = 0.003 * percent;
    }
  }

  unlight() { this.light(() => false, () => false, {}); }
}

function narrate(parent, tag, parts, className) {
  const element = add(parent, tag, className);
  for (const [text, style] of parts) add(element, "span", style, text);
  return element;
}

function addLessonStep(parent, section) {
  const card = add(parent, "div", "card lesson");
  add(card, "h2", "", section.title);
  if (section.meaning) add(card, "p", "aside", section.meaning);
  narrate(card, "p", section.text);
  narrate(card, "p", section.prompt, "task");
  const viewer = new Viewer(parent, section);
  const buttons = section.choices.map((choice) => narrate(card, "button", choice.text, "choice"));
  const show = add(card, "button", "show", "Show me");
  const explanation = Object.assign(narrate(card, "p", section.explanation, "explanation"), { hidden: true });
  for (const button of [...buttons, show]) {
    button.onclick = () => {
      button.classList.add("wrong");
      buttons.forEach((each, index) => section.choices[index].right && (each.className = "choice right"));
      show.hidden = true;
      explanation.hidden = false;
      viewer.go(section.outcome);
    };
  }
}

document.title = data.title;
const main = document.querySelector("main");
if (data.sections[0].prompt) add(main, "h1", "", data.title);
for (const section of data.sections) {
  const parent = add(main, "section");
  if (section.prompt) addLessonStep(parent, section);
  else new Viewer(parent, section);
}
