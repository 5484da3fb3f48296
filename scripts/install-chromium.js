import { existsSync } from 'node:fs'
import { findChromium } from './chromium.js'
import { run } from './run.js'

if (!findChromium()) {
  const withApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')
  const command = withApt
    ? 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium'
    : 'npx playwright install --no-shell chromium'
  console.log(
    `The tests need Chromium, and neither CHROMIUM_PATH nor PATH has one. Installing it: ${command}`,
  )
  run(command)
}
