// Panning and zooming, by mouse, touch and buttons.

class Viewport {
  static MARGIN = 28;
  static FOOTER = 36;
  static LARGEST = 3;
  // Below this scale text cannot be read.
  static LEGIBLE = 0.38;

  #canvas = byId("canvas");
  #scene = byId("scene");
  #pointers = new Map();
  #travel = 0;
  #x = 0;
  #y = 0;
  #scale = 1;
  #bounds;
  // Until the user moves the drawing, it follows the size of the window.
  #fitted = null;

  constructor(bounds) {
    this.#bounds = bounds;
    this.#canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.#canvas.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => this.#release(event));
    new ResizeObserver(() => this.refit()).observe(byId("stage"));
  }

  // Whether the last press moved too far to be a click.
  get dragged() {
    return this.#travel > 5;
  }

  get isFar() {
    return this.#scale < Viewport.LEGIBLE;
  }

  #scaleToFit({ min, max }) {
    const { width, height } = this.#canvas.getBoundingClientRect();
    const across = Math.max(width - 2 * Viewport.MARGIN, 1), down = Math.max(height - 2 * Viewport.MARGIN - Viewport.FOOTER, 1);
    return Math.min(across / (max[0] - min[0]), down / (max[1] - min[1]), 1.2);
  }

  fit(area = this.#bounds) {
    this.#center(area, this.#scaleToFit(area));
    this.#fitted = area;
  }

  // approach makes an area legible, with as much of its context as then fits.
  approach(area, context = area) {
    const scale = this.#scaleToFit(context);
    if (this.#scale >= 0.6 && this.#shows(context)) return;
    if (scale >= 0.5) this.#center(context, Math.min(scale, 1));
    else this.#center(area, Math.max(this.#scale, 0.8));
  }

  // reveal pans no further than it must.
  reveal(area) {
    const [dx, dy] = this.#overhang(area);
    if (dx || dy) this.pan(-dx - Math.sign(dx) * Viewport.MARGIN, -dy - Math.sign(dy) * Viewport.MARGIN);
  }

  // refit follows a change in the stage's size.
  refit() {
    if (this.#fitted) this.fit(this.#fitted);
  }

  pan(dx, dy) {
    this.#set(this.#x + dx, this.#y + dy, this.#scale);
  }

  zoom(factor, around) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const [x, y] = around ? [around[0] - left, around[1] - top] : [width / 2, height / 2];
    const scale = Math.min(Math.max(this.#scale * factor, this.#scaleToFit(this.#bounds) / 2), Viewport.LARGEST);
    const ratio = scale / this.#scale;
    this.#set(x - (x - this.#x) * ratio, y - (y - this.#y) * ratio, scale);
  }

  #overhang({ min, max }) {
    const { width, height } = this.#canvas.getBoundingClientRect();
    return [[this.#x, width], [this.#y, height - Viewport.FOOTER]].map(([offset, extent], axis) =>
      Math.min(offset + min[axis] * this.#scale, 0) || Math.max(offset + max[axis] * this.#scale - extent, 0));
  }

  #shows(area) {
    return this.#overhang(area).every((distance) => distance === 0);
  }

  #center({ min, max }, scale) {
    const { width, height } = this.#canvas.getBoundingClientRect();
    this.#set((width - (min[0] + max[0]) * scale) / 2, (height - Viewport.FOOTER - (min[1] + max[1]) * scale) / 2, scale);
  }

  #set(x, y, scale) {
    [this.#x, this.#y, this.#scale, this.#fitted] = [x, y, scale, null];
    this.#scene.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    byId("frames").style.setProperty("--scale", scale);
    this.#scene.classList.toggle("far", this.isFar);
  }

  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    // A touchpad's pinch comes as a wheel with Ctrl, in small steps.
    const step = Math.max(-0.4, Math.min(0.4, event.deltaY * unit * (event.ctrlKey ? 0.01 : 0.002)));
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(-event.deltaX * unit, 0);
    else this.zoom(Math.exp(-step), [event.clientX, event.clientY]);
  }

  #press(event) {
    if (event.button !== 0) return;
    if (this.#pointers.size === 0) this.#travel = 0;
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = [event.clientX, event.clientY];
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    this.#pointers.set(event.pointerId, now);
    this.#travel += distance(now, before);
    if (!this.dragged) return;
    this.#canvas.classList.add("dragging");
    const other = [...this.#pointers.values()].find((pointer) => pointer !== now);
    const share = other ? 0.5 : 1;
    this.pan((now[0] - before[0]) * share, (now[1] - before[1]) * share);
    if (other) this.zoom(distance(now, other) / (distance(before, other) || 1), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
  }

  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#canvas.classList.toggle("dragging", this.#pointers.size > 0);
  }
}
