let state: u32 = 0;

export function seed(value: u32): void {
  state = value;
}

/** From 0 up to 1: a Weyl sequence through a mixer, as in base/random.ts. */
export function random(): f32 {
  state += 0x9e3779b9;
  let x = (state ^ (state >> 16)) * 0x21f0aaad;
  x = (x ^ (x >> 15)) * 0x735a2d97;
  return f32(i32(x >> 8)) * (f32(1) / 0x1000000);
}
