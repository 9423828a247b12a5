export type Format = (value: number) => string;

export const count: Format = (value) => Math.round(value).toLocaleString("en");

export const millis: Format = (value) => `${value.toFixed(value < 10 ? 1 : 0)} ms`;

export const bytes: Format = (value) => {
  const step = Math.min(3, Math.floor(Math.log2(Math.max(1, value)) / 10));
  const scaled = value / 1024 ** step;
  return `${scaled.toFixed(step > 0 && scaled < 10 ? 1 : 0)} ${["B", "KB", "MB", "GB"][step]}`;
};

export const bytesEachSecond: Format = (value) => `${bytes(value)}/s`;

export const duration: Format = (ms) => {
  const seconds = Math.floor(ms / 1000);
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} days`;
};

export const orDash = (value: number | undefined, format: Format) => (value === undefined ? "–" : format(value));
