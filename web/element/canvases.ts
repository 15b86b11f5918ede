// The 2D canvases that exported pictures are put together on.
import { LimberError } from '../api/error.js';

function refuseSize(): never {
  throw new LimberError('too-large', 'the browser could not make a picture of that size');
}

export const createPen = (
  width: number,
  height: number,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D =>
  Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', settings) ?? refuseSize();

export const pngOf = async (canvas: HTMLCanvasElement): Promise<Blob> =>
  (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))) ?? refuseSize();
