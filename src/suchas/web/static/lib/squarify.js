/**
 * Rectangles with areas that follow `weights`, the largest first, after Bruls, Huizing and van Wijk (2000).
 * They fill `width` by `height`, and tend to be `stretch` times as wide as high, as labels are.
 */
export function squarify(weights, width, height, stretch) {
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const free = { x: 0, y: 0, width: width / stretch, height };
  const scale = (free.width * height) / sum(weights);
  const waiting = weights.map((weight) => weight * scale);
  const boxes = [];
  while (waiting.length) {
    const upright = free.width >= free.height;
    const side = upright ? free.height : free.width;
    const worst = (row) =>
      Math.max(...row.map((area) => (area * side ** 2) / sum(row) ** 2).map((ratio) => Math.max(ratio, 1 / ratio)));
    const row = [waiting.shift()];
    while (waiting.length && worst([...row, waiting[0]]) <= worst(row)) row.push(waiting.shift());
    const thickness = sum(row) / side;
    let along = 0;
    for (const length of row.map((area) => area / thickness)) {
      const [x, y, w, h] = upright ? [0, along, thickness, length] : [along, 0, length, thickness];
      boxes.push({ x: (free.x + x) * stretch, y: free.y + y, width: w * stretch, height: h });
      along += length;
    }
    const [start, size] = upright ? ["x", "width"] : ["y", "height"];
    free[start] += thickness;
    free[size] -= thickness;
  }
  return boxes;
}
