import { CuboidCollider, Physics, useRapier } from '@react-three/rapier'
import { act } from '@testing-library/react'
import { Suspense } from 'react'
import { Matrix4, Quaternion, Vector3 } from 'three'

import { renderScene } from 'react-three-sinew/testing'

export const FRAME = 1 / 60

/** A scene with real Rapier and a floor at y = 0. `show` replaces what stands on it. */
export async function physicsScene(children, physicsProps = {}) {
  let context
  const Probe = () => void (context = useRapier())
  const wrap = (content) => (
    <Suspense>
      <Physics {...physicsProps}>
        <Probe />
        <CuboidCollider args={[100, 1, 100]} position={[0, -1, 0]} />
        {content}
      </Physics>
    </Suspense>
  )
  const scene = await renderScene(wrap(null))

  while (!context) await act(() => new Promise((resolve) => setTimeout(resolve, 10)))
  const show = (content) => scene.rerender(wrap(content))
  await show(children)
  const play = (frames) => scene.advance(frames * FRAME, frames)
  return Object.assign(scene, { show, play, world: context.world, rapier: context.rapier })
}

export function worldMatrix(character, bone) {
  character.object.updateWorldMatrix(true, false)
  return character.boneMatrix(bone, new Matrix4()).premultiply(character.object.matrixWorld)
}

export const placeOf = (character, bone) => new Vector3().setFromMatrixPosition(worldMatrix(character, bone))

export function turnOf(character, bone) {
  const rotation = new Quaternion()
  worldMatrix(character, bone).decompose(new Vector3(), rotation, new Vector3())
  return rotation.normalize()
}

const LIMB = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot']
export const PARTS = ['hips', 'head', ...['left', 'right'].flatMap((side) => LIMB.map((part) => side + part))]

export const placesOf = (character, bones = PARTS) => bones.map((bone) => placeOf(character, bone))

/** The greatest distance between two lists of places. */
export const furthest = (a, b) => Math.max(...a.map((place, i) => place.distanceTo(b[i])))
