/** Short sounds, made on the spot. */

const NOTE_SECONDS = 0.09;
const FADE_SECONDS = 0.22;
const VOLUME = 0.12;
/** Notes in semitones from the A above middle C. */
const TUNES = {
  tap: [-7],
  deal: [-9, -7, -9, -7],
  turn: [10, 15],
  right: [3, 7, 10],
  wrong: [-2, -5],
  fanfare: [3, 7, 10, 15, 10, 15],
};

/** @type {AudioContext | undefined} */
let context;

export function wakeSound() {
  context ??= new AudioContext();
  return context.resume();
}

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  if (context?.state !== "running") return;
  for (const [index, semitones] of TUNES[name].entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(context, { type: "triangle", frequency: 440 * 2 ** (semitones / 12) });
    const loudness = new GainNode(context);
    loudness.gain.setValueAtTime(VOLUME, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
    note.connect(loudness).connect(context.destination);
    note.start(start);
    note.stop(start + FADE_SECONDS);
  }
}
