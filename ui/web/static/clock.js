// The table's clock, as read from this phone. The exchange with the shortest round trip is trusted most.

const KEPT = 12;
let samples = [];
let offset = 0;

export const tableNow = () => performance.now() + offset;

/** The table read `now` between `sent` and this moment. */
export function compare(sent, now) {
  const doubt = (performance.now() - sent) / 2;
  const sample = { offset: now - sent - doubt, doubt };
  // Those that this one rules out are from before the phone slept, when its own clock stood still.
  const agrees = (other) => Math.abs(other.offset - sample.offset) <= other.doubt + doubt + 2;
  samples = [...samples.filter(agrees).slice(1 - KEPT), sample];
  offset = samples.reduce((best, other) => (other.doubt <= best.doubt ? other : best)).offset;
}

/** Until the first exchange. */
export function guess(now) {
  samples = [];
  offset = now - performance.now();
}

export function clockText(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
