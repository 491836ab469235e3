/** @import { AsyncOp } from './types.js' */

/** @type {Record<string, number[]>} The notes of each tone, in hertz. */
const TONES = { chime: [659, 880], alert: [880, 0, 880], failure: [330, 247] }
const SAMPLE_RATE = 16_000
const NOTE_SAMPLES = 2400

/** @type {AsyncOp} */
export async function soundOp({ name, path }, host) {
  const base64 = path ? Object(await host.readFile(path, 'bytes')).base64 : waveOf(TONES[name] ?? []).toBase64()
  await host.play({ base64, mime: /\.mp3$/i.test(path ?? '') ? 'audio/mpeg' : 'audio/wav' })
}

/**
 * Makes a WAV file with one channel of 8 bits, in which each note fades out.
 * @type {(notes: number[]) => Uint8Array}
 */
function waveOf(notes) {
  const size = notes.length * NOTE_SAMPLES
  const word = (/** @type {number} */ n) => [0, 8, 16, 24].map((shift) => (n >> shift) & 255)
  const tag = (/** @type {string} */ text) => [...new TextEncoder().encode(text)]
  const format = [16, 0x10001, SAMPLE_RATE, SAMPLE_RATE, 0x80001].flatMap(word)
  const samples = notes.flatMap((hertz) =>
    Array.from(
      { length: NOTE_SAMPLES },
      (_, i) => 128 + 60 * (1 - i / NOTE_SAMPLES) * Math.sin((2 * Math.PI * hertz * i) / SAMPLE_RATE),
    ),
  )
  return Uint8Array.from([tag('RIFF'), word(36 + size), tag('WAVEfmt '), format, tag('data'), word(size), samples].flat())
}
