import { Box3, Vector3 } from 'three'
import type { Clip } from '../../core/clip'
import type { TrackSettings } from '../../core/track'
import type { Character, ClipSource } from '../../three/character/character'
import type { Skin } from '../../three/model/skin'
import { materialsOf } from '../../three/properties/private-copies'
import type { SkinPoses } from '../gltf/best-four'
import { isSeeThrough } from '../gltf/blending'
import type { Output } from '../gltf/output'
import { boneProbes, listBoneChannels, type BoneProbe } from '../keys/bone-probes'
import type { Keys } from '../keys/key-log'
import { roughBox } from '../keys/rough-box'
import { listValueChannels, visibilityOf, type ValueChannel } from '../keys/value-channels'
import { pointerProbes, weightProbes, WRITTEN, type PartProbe } from './part-probes'
import { Placement } from './placement'
import { PaletteSamples } from './palette-samples'
import { sampleClip } from './sample-clip'

/** A clip as straight lines between keys, on the values that glTF has. */
export interface BakedClip {
  name: string
  duration: number
  channels: { probe: BoneProbe | PartProbe; keys: Keys }[]
}

/** A model's motion, ready to write. */
export interface Baked {
  /** Each node's parent, and its ten numbers at rest. */
  parents: Int32Array
  rest: Float64Array
  clips: BakedClip[]
  /** For each skin that has vertices with over four joints. */
  skinPoses: Map<Skin, SkinPoses>
}

function measure(character: Character): Box3 {
  const box = new Box3()
  const point = new Vector3()
  for (const positions of character.vertexPositions())
    for (let at = 0; at < positions.length; at += 3) box.expandByPoint(point.fromArray(positions, at))
  return box.isEmpty() ? roughBox(character.model) : box
}

function noteOmissions({ name, markers, runsOn }: Clip, values: ValueChannel[], output: Output): void {
  for (const { property } of values)
    if (!WRITTEN.test(property)) output.omit('leaves out the keys of properties', property)
  if (markers.length > 0) output.omit('leaves out the markers of clips', name)
  if (runsOn) output.omit('has channels that repeat by themselves start again with their clips', name)
}

/**
 * Plays each clip on a character, and notes what comes of it. So retargeting, poses, every kind of curve and each
 * format's rules are dealt with by the code that plays them. The character is at rest before and after.
 */
export function bakeClips(
  character: Character,
  sources: readonly ClipSource[],
  settings: TrackSettings,
  output: Output,
): Baked {
  const { rig, model, director, renderer } = character
  const placement = new Placement(character)
  const opaque = renderer.parts.filter(({ source, alpha }) =>
    materialsOf(source).some((each) => !isSeeThrough(each, alpha)),
  )
  const box = measure(character)
  const samples = new PaletteSamples(character, sources.length, box.getSize(new Vector3()).length())
  seek(0)
  const weights = renderer.parts.flatMap(weightProbes)
  const pointers = renderer.parts.flatMap(pointerProbes)

  function seek(time: number): void {
    director.seek(time)
    placement.read()
    visibilityOf(character)?.restoreOpacity()
    // Were it blended for the sake of one clip, it would be sorted wrongly in all.
    for (const { alpha, object } of opaque)
      if (alpha > 0.01 && alpha < 0.99)
        output.omit('has opaque meshes appear and vanish where they would fade', object.name)
  }

  function bake(source: ClipSource, rest: Float64Array): BakedClip {
    const controller = character.play(source, { ...settings, loop: false, start: 0 })
    const { clip } = controller.tracks[0]
    const values = listValueChannels(clip, model)
    const reached = new Set(values.flatMap(({ node }) => [...(node < 0 ? rig.order : rig.subtree(node))]))
    const bones = boneProbes(rig, { rest, pose: placement.pose }, box, listBoneChannels([clip], rig))
    const logs = sampleClip(
      clip,
      [...bones, ...weights, ...pointers.filter(({ part }) => reached.has(part.node))],
      seek,
    )
    samples.take(clip.duration)
    controller.stop()
    noteOmissions(clip, values, output)
    const channels = logs.flatMap((log) => {
      const keys = log.finish()
      return keys ? { probe: log.probe, keys } : []
    })
    return { name: clip.name, duration: clip.duration, channels }
  }

  for (;;) {
    seek(0)
    const rest = placement.pose.slice()
    const clips = sources.map((source) => bake(source, rest))
    director.seek(0)
    if (placement.loosen()) continue
    for (const node of placement.sheared) output.omit('leaves out the shear of nodes', rig.names[node])
    for (const node of rig.order)
      if (placement.parents[node] !== rig.parents[node])
        output.omit('hangs nodes from the root, since under their parents they would shear', rig.names[node])
    return { parents: placement.parents, rest, clips, skinPoses: samples.poses }
  }
}
