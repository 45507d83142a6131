// The sound effects, each fetched when it is first wanted, and the music.

import { MusicPlayer } from "./music.js";

const REPEAT_SECONDS = 0.08;
// No two repeats are quite alike. A longer sound has notes, which must stay in tune with the music.
const KNOCK_SECONDS = 0.45;
const KNOCKS_BEND = 0.02;
const TUNES_BEND = 0.005;
const SOFTEST = 0.8;

export class Speaker {
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Map<string, Promise<AudioBuffer>>} */
  #sounds = new Map();
  /** @type {Map<string, number>} */
  #playedAt = new Map();
  #player = new MusicPlayer();
  /** @type {Music | null} */
  #music = null;

  constructor() {
    // A page may make a sound only once it has been touched.
    const wake = () => {
      this.#context ??= new AudioContext();
      this.#context.resume();
      this.accompany(this.#music);
    };
    addEventListener("pointerup", wake);
    addEventListener("keydown", wake);
    document.addEventListener("visibilitychange", () => this.accompany(this.#music));
  }

  /**
   * A page that is out of sight plays no music, though it still says whose turn it is.
   * @param {Music | null} music
   */
  accompany(music) {
    this.#music = music;
    if (this.#context) this.#player.play(this.#context, document.hidden ? null : music);
  }

  /**
   * @param {string} address
   * @param {number} volume
   */
  async play(address, volume) {
    const context = this.#context;
    if (context?.state !== "running") return;
    if (context.currentTime - (this.#playedAt.get(address) ?? -1) < REPEAT_SECONDS) return;
    this.#playedAt.set(address, context.currentTime);
    const sound =
      this.#sounds.get(address) ??
      fetch(address).then(async (reply) => context.decodeAudioData(await reply.arrayBuffer()));
    this.#sounds.set(address, sound);
    try {
      const buffer = await sound;
      const bend = buffer.duration < KNOCK_SECONDS ? KNOCKS_BEND : TUNES_BEND;
      const playbackRate = 1 + bend * (2 * Math.random() - 1);
      const gain = volume * (SOFTEST + (1 - SOFTEST) * Math.random());
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
      source.connect(new GainNode(context, { gain })).connect(context.destination);
      source.start();
    } catch {
      // No sound is worth stopping a game for, and it may come next time.
      this.#sounds.delete(address);
    }
  }
}
