import { encode } from "uqr";

export function paintQr(canvas: HTMLCanvasElement, text: string): void {
  const { size, data } = encode(text, { border: 4 });
  canvas.width = canvas.height = size;
  const pen = canvas.getContext("2d");
  data.flat().forEach((dark, at) => {
    if (dark) pen?.fillRect(at % size, Math.floor(at / size), 1, 1);
  });
}
