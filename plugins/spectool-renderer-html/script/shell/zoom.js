// Zooming and dragging a drawing. The stage scrolls as any page does.
import { byId, sized } from "../draw/dom.js";
import { clamp } from "../layout/lists.js";

// Below this scale the smallest text of a card is under 11 pixels.
const READABLE_SCALE = 0.96;
const ZOOM_STEP = 1.3;

export class Zoom {
  #stage = byId("stage");
  #sheet;
  #scale = 1;

  constructor() {
    byId("zoom-in").addEventListener("click", () => this.step(1));
    byId("zoom-out").addEventListener("click", () => this.step(-1));
    byId("zoom-fit").addEventListener("click", () => this.fit());
    this.#stage.addEventListener(
      "wheel",
      (event) => {
        if (!this.#sheet || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        this.#zoomTo(this.#scale * Math.exp(-clamp(event.deltaY, -40, 40) / 150), event.clientX, event.clientY);
      },
      { passive: false },
    );
    this.#followPinches();
    this.#followDrags();
  }

  // attach takes over the stage's drawing, or lets go if the view does not zoom.
  attach(zooms) {
    this.#sheet = zooms ? this.#stage.querySelector(".sheet") : null;
    this.#scale = 1;
    this.#stage.classList.toggle("zoomable", Boolean(this.#sheet));
    byId("zoom").hidden = !this.#sheet;
  }

  get scale() {
    return this.#scale;
  }

  set scale(scale) {
    this.#zoomTo(scale);
  }

  step(sign) {
    this.#zoomTo(this.#scale * ZOOM_STEP ** sign);
  }

  fit() {
    if (!this.#sheet) return;
    this.#zoomTo(this.#fitting());
    this.#stage.scrollTo(0, 0);
  }

  makeReadable() {
    if (this.#scale < READABLE_SCALE) this.#zoomTo(1);
  }

  #fitting() {
    const { offsetWidth, offsetHeight } = this.#sheet;
    return Math.min((this.#stage.clientWidth - 40) / offsetWidth, (this.#stage.clientHeight - 84) / offsetHeight, 1);
  }

  // The point at x and y stays where it is.
  #zoomTo(wanted, x, y) {
    if (!this.#sheet) return;
    const view = this.#stage.getBoundingClientRect();
    const before = this.#sheet.getBoundingClientRect();
    const scale = clamp(wanted, Math.min(this.#fitting(), 0.4), 2.5);
    const ratio = scale / this.#scale;
    x ??= view.x + view.width / 2;
    y ??= view.y + view.height / 2;
    this.#scale = scale;
    this.#sheet.style.transform = `scale(${scale})`;
    this.#sheet.style.setProperty("--scale", scale);
    this.#sheet.classList.toggle("far", scale < 0.4);
    sized(this.#sheet.parentElement, { width: this.#sheet.offsetWidth * scale, height: this.#sheet.offsetHeight * scale });
    const after = this.#sheet.getBoundingClientRect();
    this.#stage.scrollBy(after.x + (x - before.x) * ratio - x, after.y + (y - before.y) * ratio - y);
  }

  #followPinches() {
    let last;
    const follow = (event) => {
      const [a, b] = event.touches;
      const apart = this.#sheet && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
      if (apart && last) this.#zoomTo((this.#scale * apart) / last, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
      last = apart;
    };
    for (const type of ["touchstart", "touchmove", "touchend"]) this.#stage.addEventListener(type, follow, { passive: true });
  }

  #followDrags() {
    let last;
    let isDrag = false;
    this.#stage.addEventListener("pointerdown", (event) => {
      isDrag = false;
      last = this.#sheet && event.pointerType === "mouse" && event.button === 0 && event.target.closest(".centered") ? event : null;
    });
    addEventListener("pointermove", (event) => {
      if (!last || !(event.buttons & 1)) return;
      const moved = [last.clientX - event.clientX, last.clientY - event.clientY];
      isDrag ||= Math.hypot(...moved) > 4;
      if (!isDrag) return;
      this.#stage.scrollBy(...moved);
      last = event;
    });
    addEventListener("pointerup", () => (last = null));
    // The click that ends a drag selects nothing.
    this.#stage.addEventListener(
      "click",
      (event) => {
        if (isDrag && event.detail > 0) event.preventDefault();
      },
      { capture: true },
    );
  }
}
