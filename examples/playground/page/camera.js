// Maps metres, with y up, to a canvas's pixels and back.
"use strict";

/** @typedef {{x: number, y: number}} Point */

class Camera {
  /** @param {boolean} mayTurn Whether a wide view is turned upright on an upright canvas. */
  constructor(mayTurn) {
    this.mayTurn = mayTurn;
    this.isTurned = false;
    /** What the player has added to the scene's view: a factor, and metres. */
    this.zoom = 1;
    this.shift = { x: 0, y: 0 };
    /** The middle of the view in metres, and of the canvas in pixels. */
    this.centre = { x: 0, y: 0 };
    this.middle = { x: 0, y: 0 };
    /** Pixels to the metre, before the zoom. */
    this.fit = 1;
  }

  get scale() {
    return this.fit * this.zoom;
  }

  /**
   * Fits the box from `low` to `high`.
   * @param {Point} low @param {Point} high @param {number} width @param {number} height
   */
  frame(low, high, width, height) {
    this.isTurned = this.mayTurn && height > width;
    const [across, up] = this.isTurned ? [height, width] : [width, height];
    this.fit = 0.98 * Math.min(across / (high.x - low.x), up / (high.y - low.y));
    this.centre = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 };
    this.middle = { x: width / 2, y: height / 2 };
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toPixels(x, y) {
    const east = (x - this.centre.x - this.shift.x) * this.scale;
    const north = (y - this.centre.y - this.shift.y) * this.scale;
    return this.isTurned ? { x: this.middle.x - north, y: this.middle.y - east } : { x: this.middle.x + east, y: this.middle.y - north };
  }

  /** @param {Point} pixel @returns {Point} */
  toMetres(pixel) {
    const right = (pixel.x - this.middle.x) / this.scale, up = (this.middle.y - pixel.y) / this.scale;
    const [east, north] = this.isTurned ? [up, -right] : [right, up];
    return { x: this.centre.x + this.shift.x + east, y: this.centre.y + this.shift.y + north };
  }

  /**
   * Zooms by `factor`, and pans what was at the pixel `from` to `to`.
   * @param {Point} from @param {Point} to
   */
  drag(from, to, factor = 1) {
    const held = this.toMetres(from);
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.4), 20);
    const now = this.toMetres(to);
    this.shift = { x: this.shift.x + held.x - now.x, y: this.shift.y + held.y - now.y };
  }

  reset() {
    this.zoom = 1;
    this.shift = { x: 0, y: 0 };
  }
}
