export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The value that this share of them does not pass; 0 where there are none. */
export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? 0;

export const rounded = (value, digits = 1) => Number(value.toFixed(digits));

export const summary = (times) => ({ p50: rounded(quantile(times, 0.5)), p99: rounded(quantile(times, 0.99)) });
