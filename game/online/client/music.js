// The music. A piece is fetched only once it is wanted and the page may make a sound.
// game/desktop/mixer.py does the same for the window, with the same timings.

const CROSSFADE_SECONDS = 4;
const CUT_SECONDS = 0.6;
const REST_SECONDS = 10;

/** A piece being played. One that repeats rests first. */
class Voice {
  /**
   * @param {AudioContext} context
   * @param {Music} music
   * @param {AudioBuffer} buffer
   * @param {number} offset
   */
  constructor(context, music, buffer, offset) {
    this.context = context;
    this.music = music;
    this.buffer = buffer;
    this.level = new GainNode(context, { gain: offset ? 0 : music.volume });
    this.level.connect(context.destination);
    this.began = context.currentTime - offset;
    this.source = this.#start(context.currentTime, offset);
  }

  /** How far on it is, or 0 while it rests. */
  get position() {
    return Math.max(0, this.context.currentTime - this.began);
  }

  /**
   * @param {number} volume
   * @param {number} seconds
   */
  fade(volume, seconds) {
    const { gain } = this.level;
    const [from, now] = [gain.value, this.context.currentTime];
    gain.cancelScheduledValues(now).setValueAtTime(from, now);
    // By its power, so that two pieces together are as loud as one.
    for (let done = 0.125; done <= 1; done += 0.125) {
      const level = Math.sqrt(from ** 2 * (1 - done) + volume ** 2 * done);
      gain.linearRampToValueAtTime(level, now + seconds * done);
    }
  }

  /** @param {number} seconds */
  end(seconds) {
    this.fade(0, seconds);
    this.source.onended = () => this.level.disconnect();
    this.source.stop(this.context.currentTime + seconds);
  }

  /**
   * @param {number} when
   * @param {number} offset
   */
  #start(when, offset) {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.buffer });
    source.connect(this.level);
    source.start(when, offset);
    source.onended = () => {
      if (!this.music.repeats) return;
      this.began = this.context.currentTime + REST_SECONDS;
      this.source = this.#start(this.began, 0);
    };
    return source;
  }
}

export class MusicPlayer {
  /** @type {Voice | null} */
  #voice = null;
  /** @type {Music | null} */
  #wanted = null;
  #loading = false;

  /**
   * @param {AudioContext} context
   * @param {Music | null} music
   */
  async play(context, music) {
    this.#wanted = music;
    if (!music) {
      this.#voice?.end(CUT_SECONDS);
      this.#voice = null;
    } else if (this.#voice?.music.address === music.address) {
      if (this.#voice.music.volume !== music.volume) this.#voice.fade(music.volume, 0.1);
      this.#voice.music = music;
    } else if (!this.#loading) {
      this.#loading = true;
      const buffer = await load(context, music.address);
      this.#loading = false;
      if (this.#wanted?.address !== music.address) this.play(context, this.#wanted);
      else if (buffer) this.#begin(context, this.#wanted, buffer);
      else this.play(context, null);
    }
  }

  /**
   * A piece takes over from its partner at the same bar.
   * @param {AudioContext} context
   * @param {Music} music
   * @param {AudioBuffer} buffer
   */
  #begin(context, music, buffer) {
    const last = this.#voice;
    const offset = music.suite && last?.music.suite === music.suite ? last.position : 0;
    last?.end(offset ? CROSSFADE_SECONDS : CUT_SECONDS);
    this.#voice = new Voice(context, music, buffer, offset);
    if (offset) this.#voice.fade(music.volume, CROSSFADE_SECONDS);
  }
}

/**
 * Null for one that is spoilt or out of reach, which is no reason to stop a game.
 * @param {AudioContext} context
 * @param {string} address
 */
async function load(context, address) {
  try {
    const reply = await fetch(address, { priority: "low" });
    return await context.decodeAudioData(await reply.arrayBuffer());
  } catch {
    return null;
  }
}
