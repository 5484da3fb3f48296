import { existsSync } from 'node:fs'
import { run } from './run.js'
import { hasFlite } from './speech.js'

if (!hasFlite()) {
  const command =
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends flite'
  if (process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')) {
    console.log(`The tests of lip sync need the speech synthesizer Flite. Installing it: ${command}`)
    run(command)
  } else {
    console.log(
      'The tests of lip sync from sound need `flite` on PATH. Install it with your package manager.',
    )
    // Elsewhere they are reported as skipped.
    if (process.argv.includes('--required')) process.exit(1)
  }
}
