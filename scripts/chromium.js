import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright'

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome']

/** WebGL 2 and native WebGPU in software, so that pictures are the same with or without a GPU. */
const IN_SOFTWARE = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
]

/** The backend of ANGLE through which Chromium is to draw on a real GPU, such as `vulkan`. Empty for software. */
export const gpuBackend = process.env.SINEW_GPU ?? ''

const ON_GPU = [
  `--use-angle=${gpuBackend}`,
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--enable-unsafe-webgpu',
  // Without a display there is no surface to present to.
  ...(gpuBackend === 'vulkan' ? ['--enable-features=Vulkan', '--disable-vulkan-surface'] : []),
]

export const chromiumFlags = gpuBackend ? ON_GPU : IN_SOFTWARE

/** The Chromium named by CHROMIUM_PATH, else one on PATH, else Playwright's own, else undefined. */
export function findChromium() {
  const { CHROMIUM_PATH, PATH = '' } = process.env
  if (CHROMIUM_PATH) {
    if (existsSync(CHROMIUM_PATH)) return CHROMIUM_PATH
    throw new Error(`CHROMIUM_PATH is "${CHROMIUM_PATH}", but there is no such file. Correct it or unset it.`)
  }
  const ending = process.platform === 'win32' ? '.exe' : ''
  const onPath = PROGRAMS.flatMap((name) =>
    PATH.split(delimiter).map((folder) => join(folder, name + ending)),
  )
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path))
}
