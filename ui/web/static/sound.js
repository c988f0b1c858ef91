// A television plays its tables' sounds, once someone has allowed that: a browser stays silent until it is touched.

import { app, timeLeft } from "./app.js";
import { address } from "./link.js";
import { PASSAGES } from "./repertoire.js";

const UNATTENDED = 1.6; // seconds for which the music goes on by itself: a running clock is drawn each second
const FADE = 0.03;

let context = null;
let music = {};
const sounds = new Map();

export const hasSound = () => context !== null;

export function toggleSound() {
  context?.close();
  context = context ? null : new AudioContext();
  sounds.clear();
  music = {};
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

function fadeMusic(after) {
  const [level, now] = [music.volume?.gain, context.currentTime];
  level?.cancelScheduledValues(now).setTargetAtTime(0, now + after, FADE);
  music.source?.stop(now + after + 10 * FADE);
}

/** Call it at each drawing of a countdown. The music finds its place by the game's clock, as the box's does. */
export async function followMusic() {
  if (!context) return;
  const { view, clock, paused, music: gain } = app.game;
  const [playing, left, at] = [context, timeLeft(view.countdown.deadline), context.currentTime];
  const due = PASSAGES.findIndex(({ until }) => left > until);
  if (paused || !gain || due < 0) return stopMusic();
  const { name, until, seconds } = PASSAGES[due];
  const place = `${name} ${view.countdown.deadline + clock.zero} ${gain}`;
  if (place === music.place && at < music.until) {
    music.until = at + UNATTENDED;
    return fadeMusic(UNATTENDED);
  }
  stopMusic();
  const wanted = (music = { place, until: at + UNATTENDED });
  const buffer = await soundNamed(name);
  if (!buffer || wanted !== music || playing !== context) return;
  if (PASSAGES[due + 1]) soundNamed(PASSAGES[due + 1].name); // so that it is here in time
  Object.assign(music, { source: new AudioBufferSourceNode(context, { buffer, loop: until > 0 }), volume: new GainNode(context, { gain }) });
  music.source.connect(music.volume).connect(context.destination);
  const elapsed = (until - left) / 1000 + context.currentTime - at;
  music.source.start(0, ((elapsed % seconds) + seconds) % seconds);
  fadeMusic(UNATTENDED);
}

export function stopMusic() {
  if (context) fadeMusic(0);
  music = {};
}
