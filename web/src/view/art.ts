// Paints a level's own tiles into one image.

import type { Bytes, Inventory } from "../engine/protocol.ts";
import { baseName, plainPath } from "../project/paths.ts";

const LONGEST_SIDE = 4096;
const decoded = new WeakMap<Bytes, Promise<ImageBitmap | undefined>>();

/** Where the map says, or else the only file of that name. */
function find(files: ReadonlyMap<string, Bytes>, path: string): Promise<ImageBitmap | undefined> | undefined {
  const alike = [...files].filter(([other]) => baseName(other) === baseName(path));
  const bytes = files.get(plainPath(path)) ?? (alike.length === 1 ? alike[0][1] : undefined);
  if (bytes && !decoded.has(bytes)) decoded.set(bytes, createImageBitmap(new Blob([bytes])).catch(() => undefined));
  return bytes && decoded.get(bytes);
}

export interface Art {
  image: Blob | undefined;
  /** The names of the images that were not given. */
  missing: string[];
}

export async function paintArt(files: ReadonlyMap<string, Bytes>, { width, height, art }: Inventory): Promise<Art> {
  const images = new Map<string, ImageBitmap | undefined>();
  for (const { image } of art) if (!images.has(image)) images.set(image, await find(files, image));
  const missing = [...images].filter(([, it]) => !it).map(([path]) => baseName(path));
  if (missing.length === images.size) return { image: undefined, missing };
  const side = Math.max(1, Math.min(Math.round(art[0].part[2] / art[0].size[0]) || 1, Math.floor(LONGEST_SIDE / Math.max(width, height))));
  const canvas = new OffscreenCanvas(width * side, height * side);
  const pen = canvas.getContext("2d");
  if (!pen) return { image: undefined, missing };
  pen.imageSmoothingEnabled = false;
  let rested = performance.now();
  for (const { image, part, size, flips, corners } of art) {
    const [bitmap, across, down] = [images.get(image), size[0] * side, size[1] * side];
    const [a, d] = [flips[1] ? -across : across, flips[2] ? -down : down];
    for (const [x, y] of bitmap ? corners : []) {
      pen.setTransform(flips[0] ? 0 : a, flips[0] ? d : 0, flips[0] ? a : 0, flips[0] ? 0 : d, x * side + across / 2, y * side + down / 2);
      if (bitmap) pen.drawImage(bitmap, ...part, -0.5, -0.5, 1, 1);
      if (performance.now() - rested > 30) {
        await new Promise((resolve) => setTimeout(resolve));
        rested = performance.now();
      }
    }
  }
  return { image: await canvas.convertToBlob(), missing };
}
