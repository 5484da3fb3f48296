import { InstancedBufferGeometry } from 'three'
import { conceal, concealFromBoxes } from '../instancing/conceal'
import { levelMaterial, type LevelMesh } from '../instancing/levels'
import { CrowdDraw } from './crowd-draw'
import type { CrowdMesh } from './crowd-mesh'
import { Submesh } from './submesh'

/** Draws one mesh of a level of detail. It takes its settings from its counterpart, or else from the first mesh. */
export function levelDraw(level: LevelMesh, meshes: readonly CrowdMesh[]): CrowdDraw {
  const { instances } = meshes[0]
  const part = instances.skeleton.renderer.parts[level.counterpart]
  const like = meshes.find(({ submesh }) => part && submesh.part === part) ?? meshes[0]
  const submesh = new Submesh(like.submesh.source, -1, { level, counterpart: part })
  const draw = new CrowdDraw(submesh, instances, new InstancedBufferGeometry(), {
    get material() {
      return levelMaterial(level, part)
    },
  })
  Object.defineProperty(draw, 'frustumCulled', { get: () => like.frustumCulled })
  concealFromBoxes(draw, () => like)
  return conceal(Object.assign(draw, { range: level, layers: like.layers }))
}
