// A television plays its tables' sounds, once someone has allowed that: a browser stays silent until it is touched.

import { address } from "./link.js";

let context = null;
const sounds = new Map();

export const hasSound = () => context !== null;

export function toggleSound() {
  context?.close();
  context = context ? null : new AudioContext();
  sounds.clear();
  playSound("scan");
}

/** Decoded, by its name. It is fetched once. */
export function soundNamed(name) {
  const fetched = async () => context.decodeAudioData(await (await fetch(address(`/sound/${encodeURIComponent(name)}.wav`))).arrayBuffer());
  if (!sounds.has(name)) sounds.set(name, fetched().catch(() => void sounds.delete(name)));
  return sounds.get(name);
}

export async function playSound(name) {
  const [playing, buffer] = [context, context && (await soundNamed(name))];
  if (!buffer || playing !== context) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
