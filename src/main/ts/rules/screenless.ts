/** The screen's side of `g` for whoever has no screen: a referee, or a bot. */
export const screenless = ([w, h]: readonly [number, number]) => ({
  camera: { follow() {}, zoom: 1, view: { x: 0, y: 0, w, h } },
  pointer: { x: 0, y: 0, down: false },
  ask: async () => null,
  sound: () => ({ stop() {} }),
  axis: () => ({ x: 0, y: 0 }),
  button: () => false,
  pressed: () => false,
  key: () => false,
  tick() {},
  destroy() {},
});
