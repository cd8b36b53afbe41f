// Draws the module's scenes on the canvas.

/**
 * @typedef {{ points: Point[], color: number[], radii?: number[], radius?: number, width?: number }} Shape
 * @typedef {{ cells: Point, shapes?: Shape[], picture: number, pixels: Point, height: number }} Sprite
 * @typedef {[sprite: number, x: number, y: number, scale: number, opacity: number]} Item
 * @typedef {{ size: Point, items: Item[], sprites: Sprite[] }} Picture
 */

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {number} width @param {number} height */
function newCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** @param {CanvasRenderingContext2D} pen @param {Shape} shape */
function drawShape(pen, { points, color: [red, green, blue, alpha], radii, radius, width }) {
  const [[x, y]] = points;
  pen.fillStyle = pen.strokeStyle = `rgba(${red},${green},${blue},${alpha / 255})`;
  pen.beginPath();
  if (radii) pen.roundRect(x, y, points[1][0] - x, points[1][1] - y, radii);
  else if (radius !== undefined) pen.arc(x, y, radius, 0, 2 * Math.PI);
  else points.forEach((point) => pen.lineTo(...point));
  if (width === undefined) return pen.fill();
  Object.assign(pen, { lineWidth: width, lineCap: "round", lineJoin: "round" }).stroke();
}

class Board {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
    /** @type {Sprite[]} */
    this.sprites = [];
    /** @type {Map<number, HTMLCanvasElement>} Each sprite's image, at the size of `side`. */
    this.images = new Map();
    // In the screen's own pixels.
    this.side = this.left = this.top = 0;
  }

  /** Where a pointer is, in cells. @param {PointerEvent} event @returns {Point} */
  placeOf(event) {
    const box = this.canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map((own) => own * devicePixelRatio);
    return [(x - this.left) / this.side, (y - this.top) / this.side];
  }

  /** @param {number} number */
  imageOf(number) {
    let image = this.images.get(number);
    if (image) return image;
    const { cells, shapes, picture, pixels } = this.sprites[number];
    if (shapes) {
      // Shapes may reach out of their cells, so the image has a margin of one cell.
      image = newCanvas((cells[0] + 2) * this.side, (cells[1] + 2) * this.side);
      const pen = penOf(image);
      pen.setTransform(this.side, 0, 0, this.side, this.side, this.side);
      shapes.forEach((shape) => drawShape(pen, shape));
    } else {
      image = newCanvas(...pixels);
      penOf(image).putImageData(new ImageData(this.engine.askForBytes({ picture }), ...pixels), 0, 0);
    }
    this.images.set(number, image);
    return image;
  }

  /** @param {Picture} picture @param {(?Point)[]} marked The cells to outline. */
  draw({ size: [columns, rows], items, sprites }, marked) {
    const { canvas } = this;
    this.sprites.push(...sprites);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((own) => Math.round(own * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const side = Math.max(1, Math.floor(Math.min(width / columns, height / rows, 96 * devicePixelRatio)));
    if (side !== this.side) this.images.clear();
    this.side = side;
    this.left = (width - side * columns) >> 1;
    this.top = (height - side * rows) >> 1;
    canvas.dataset.grid = [this.left, this.top, side].map((own) => own / devicePixelRatio).join(" ");

    const pen = penOf(canvas);
    pen.clearRect(0, 0, width, height);
    for (const [number, x, y, scale, opacity] of items) {
      const [image, sprite, unit] = [this.imageOf(number), this.sprites[number], side * scale];
      const [left, top] = [this.left + (x + 0.5) * side - unit / 2, this.top + (y + 0.5) * side - unit / 2];
      const [across, down] = sprite.cells;
      pen.globalAlpha = opacity;
      pen.imageSmoothingEnabled = Boolean(sprite.shapes) || this.engine.isSmooth || image.width > across * unit;
      if (sprite.shapes) pen.drawImage(image, left - unit, top - unit, (across + 2) * unit, (down + 2) * unit);
      else pen.drawImage(image, left, top + (down - sprite.height) * unit, across * unit, sprite.height * unit);
    }
    const strokeStyle = getComputedStyle(canvas).getPropertyValue("--accent");
    Object.assign(pen, { globalAlpha: 1, lineWidth: side / 14, strokeStyle });
    marked.forEach((cell, index) => {
      const inset = (index * side) / 10;
      if (!cell) return;
      pen.strokeRect(this.left + cell[0] * side + inset, this.top + cell[1] * side + inset, side - 2 * inset, side - 2 * inset);
    });
  }
}
