import { PNG } from 'pngjs';

/** A PNG, with positions given as fractions of its size. */
export class Picture {
  constructor(bytes) {
    Object.assign(this, PNG.sync.read(bytes));
  }

  /** The mean red, green and blue of a small patch, which averages the noise away. */
  colorAt(x, y) {
    const radius = 6;
    const sums = [0, 0, 0];
    for (let dy = -radius; dy < radius; dy++) {
      for (let dx = -radius; dx < radius; dx++) {
        const at = 4 * ((Math.round(y * this.height) + dy) * this.width + Math.round(x * this.width) + dx);
        for (const channel of [0, 1, 2]) sums[channel] += this.data[at + channel];
      }
    }
    return sums.map((sum) => sum / (2 * radius) ** 2);
  }

  alphaAt(x, y) {
    return this.data[4 * (Math.round(y * this.height) * this.width + Math.round(x * this.width)) + 3];
  }

  /** The mean step in green from one pixel to the next, in a patch. */
  noiseAt(x, y) {
    const side = 32;
    let sum = 0;
    for (let place = 0; place < side * side; place++) {
      const row = Math.round(y * this.height) + Math.floor(place / side);
      const at = 4 * (row * this.width + Math.round(x * this.width) + (place % side)) + 1;
      sum += Math.abs(this.data[at] - this.data[at + 4]);
    }
    return sum / side ** 2;
  }

  /** How many pixels have exactly this red, green and blue. */
  countOf(color) {
    let count = 0;
    for (let at = 0; at < this.data.length; at += 4)
      if (color.every((value, channel) => this.data[at + channel] === value)) count++;
    return count;
  }

  hueAt(x, y) {
    return hueOf(this.colorAt(x, y));
  }

  /** The share of the picture that has this hue, and the middle of that part. */
  region(hue) {
    let [count, x, y] = [0, 0, 0];
    for (let pixel = 0; pixel < this.width * this.height; pixel++) {
      if (hueOf(this.data.subarray(4 * pixel, 4 * pixel + 3)) !== hue) continue;
      count++;
      x += (pixel % this.width) / this.width;
      y += Math.floor(pixel / this.width) / this.height;
    }
    return { share: count / (this.width * this.height), x: x / count, y: y / count };
  }
}

function hueOf([red, green, blue]) {
  const leads = (channel, ...others) => channel > 30 + 1.3 * Math.max(...others);
  if (leads(red, green, blue)) return 'red';
  if (leads(green, red, blue)) return 'green';
  return leads(blue, red, green) ? 'blue' : 'grey';
}
