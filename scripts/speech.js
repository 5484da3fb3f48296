import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Whether Flite, the speech synthesizer that lip sync is tested with, is on PATH. */
export const hasFlite = () => !spawnSync('flite', ['-lv']).error

/** The Node side of a browser test's speech: a WAV file in base64, and Flite's own times for its phonemes. */
export function speak(_context, text, voice) {
  const folder = mkdtempSync(join(tmpdir(), 'sinew-speech-'))
  try {
    const file = join(folder, 'speech.wav')
    const ends = execFileSync('flite', ['-voice', voice, '-psdur', '-t', text, '-o', file], {
      encoding: 'utf8',
    })
    let start = 0
    const phonemes = [...ends.matchAll(/(\w+):([\d.]+)/g)].map(([, value, end]) => ({
      value,
      start,
      end: (start = Number(end)),
    }))
    return { wav: readFileSync(file, 'base64'), phonemes }
  } finally {
    rmSync(folder, { recursive: true })
  }
}
