import type { Mesh, Object3D } from 'three'
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { deferredThree } from '../../deferred'
import { readSprings } from './vrm-springs'
import { indexObjects } from '../index-objects'
import { Model } from '../model'
import { listNodes } from '../read-scene'
import { leaveOutOf } from './fields'
import type { ExpressionDraft } from './read-expressions'
import { readMeta } from './read-meta'
import { readVrm } from './read-vrm'

/** What is read of three-vrm's own object. */
interface TheirVrm {
  expressionManager?: {
    getExpression(name: string): { binds?: { primitives?: Mesh[]; index: number; weight: number }[] } | null
  }
}

/** The scene without the objects that three-vrm adds for its own use, unless something is drawn below them. */
function listAuthored(name: string, scene: Object3D, authored: Object3D[]): Object3D[] {
  const nodes = listNodes(name, scene)
  const kept = new Set<Object3D | null>([null, scene, ...authored])
  for (const node of [...nodes].reverse()) {
    if (kept.has(node) || ['geometry', 'isLight', 'isCamera', 'isBone'].some((mark) => mark in node))
      kept.add(node).add(node.parent)
  }
  return nodes.filter((node) => kept.has(node))
}

/** The model of what `GLTFLoader` made of a VRM, with three-vrm's plugin or without it. */
function adoptVrm({ scene, animations, parser, userData }: GLTF): Model {
  const { json, associations } = parser
  const name = readMeta(json)?.name || scene.name || 'model'
  const warnings = new Set<string>()
  const warn = (message: string): void => void warnings.add(message)
  const objects = new Map<number, Object3D>()
  for (const object of listNodes(name, scene)) {
    const node = associations.get(object)?.nodes
    if (node !== undefined && !objects.has(node)) objects.set(node, object)
  }
  const index = indexObjects(objects, json)

  // three-vrm's `combineMorphs` makes new morph targets, which only its own expressions know.
  const theirs = (userData.vrm as TheirVrm | undefined)?.expressionManager
  const takeTheirMorphs = (draft: ExpressionDraft): void => {
    const binds = theirs?.getExpression(draft.names[0])?.binds
    draft.morphs =
      binds?.flatMap(({ primitives = [], index: morph, weight }) =>
        primitives.map((mesh) => ({ mesh, morph, weight })),
      ) ?? draft.morphs
  }
  const parts = readVrm({ ...index, json, name, scene, leaveOut: leaveOutOf(name, warn) }, takeTheirMorphs)
  const springs = readSprings(index, name, warn)
  const nodes = listAuthored(name, scene, [...objects.values()])
  return new Model({ ...parts, name, scene, nodes, animations, springs, warnings: [...warnings] })
}

/** Has a VRM that another loader read make a model as ours would. */
export function adoptVrms(): void {
  deferredThree.adoptVrm = adoptVrm
}
