import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Draws whole numbers below a bound. EVALENS_FAULT_SEED gives other moments. */
export function seededDraw() {
  const random = xoroshiro128plus(Number(process.env.EVALENS_FAULT_SEED ?? 1));
  random.jump();
  return (below: number) => uniformInt(random, 0, below - 1);
}
