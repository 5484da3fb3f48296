import { readCorpus } from '../../support/corpus'

export const OCULUS = 'sil PP FF TH DD kk CH SS nn RR aa E I O U'.split(' ').map((name) => `viseme_${name}`)

/** The influences that a clip gives at a time, less those that are 0. `clipTime` is one that must not be read. */
export function influencesAt(clip, position) {
  const out = new Float64Array(1)
  const entries = clip.channels.map(({ property, sequence }) => {
    sequence.read({ position, clipTime: NaN }, out)
    return [property.slice('pose.'.length), Math.round(out[0] * 1e9) / 1e9]
  })
  return Object.fromEntries(entries.filter(([, value]) => value !== 0))
}

export function steadyFor(clip, position, forwards) {
  return Math.min(
    ...clip.channels.map(({ sequence }) => sequence.steadyFor({ position, clipTime: NaN }, forwards)),
  )
}

/** Cues that last a second each. */
export const oneASecond = (sounds) =>
  sounds.split(' ').map((value, start) => ({ value, start, end: start + 1 }))

/** The names of the morph targets in a GLB file of the corpus. */
export function morphNames(path) {
  const bytes = Buffer.from(readCorpus(path))
  const { meshes } = JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)))
  return meshes.flatMap((mesh) => mesh.extras?.targetNames ?? mesh.primitives[0].extras?.targetNames ?? [])
}
