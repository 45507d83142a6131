// The sound effects, each fetched when it is first wanted.

const REPEAT_SECONDS = 0.08;

export class Speaker {
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Map<string, Promise<AudioBuffer>>} */
  #sounds = new Map();
  /** @type {Map<string, number>} */
  #playedAt = new Map();

  constructor() {
    // A page may make a sound only once it has been touched.
    const wake = () => {
      this.#context ??= new AudioContext();
      this.#context.resume();
    };
    addEventListener("pointerup", wake);
    addEventListener("keydown", wake);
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
      const source = new AudioBufferSourceNode(context, { buffer: await sound });
      source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
      source.start();
    } catch {
      // No sound is worth stopping a game for, and it may come next time.
      this.#sounds.delete(address);
    }
  }
}
