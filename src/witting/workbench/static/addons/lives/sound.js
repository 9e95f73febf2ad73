// The sound of a lens: each voice's tone, as loud as its share. Nothing is made until it is asked for.

const LOUDNESS = 0.16;
let context, gains;

export const isSounding = () => Boolean(context);

export function startSound(voices) {
  context = new AudioContext();
  gains = new Map(Object.entries(voices).filter(([, { tone }]) => tone).map(([name, { tone }]) => [name, play(tone)]));
}

export function stopSound() {
  context?.close();
  context = null;
}

export function mix(shares) {
  if (context) for (const [name, { gain }] of gains) gain.setTargetAtTime(LOUDNESS * (shares[name] ?? 0), context.currentTime, 0.6);
}

/** Start a tone in silence, and return the node that sets its level. */
function play({ pitches, wave, wind, pulse }) {
  const level = new GainNode(context, { gain: 0 });
  const swell = new GainNode(context, { gain: 0.65 });
  swell.connect(level).connect(context.destination);
  const start = (source, gain, to) => {
    source.connect(new GainNode(context, { gain })).connect(to);
    source.start();
  };
  start(new OscillatorNode(context, { frequency: pulse }), 0.35, swell.gain);
  for (const frequency of pitches) start(new OscillatorNode(context, { frequency, type: wave }), 1 / pitches.length, swell);
  if (wind) {
    const buffer = context.createBuffer(1, 4 * context.sampleRate, context.sampleRate);
    buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
    const muffler = new BiquadFilterNode(context, { type: "lowpass", frequency: 420 });
    muffler.connect(swell);
    start(new AudioBufferSourceNode(context, { buffer, loop: true }), 3 * wind, muffler);
  }
  return level;
}
