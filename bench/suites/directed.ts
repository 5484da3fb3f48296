import { Matrix4, Vector3 } from 'three'
import { BlendSpace, Layer, LookAt, Reach, Stage, type Character } from 'react-three-sinew/three'
import { checkAgainstThree, checkPoints } from '../agreement'
import { placeOf, sinewCast } from '../casts'
import { race, type Result } from '../measure'
import { garbageOf } from '../memory'
import { CLIPS, phaseOf, type Subject } from '../subject'

const COUNT = 500

interface Directed {
  character: Character
  gait: BlendSpace
  layer: Layer
  look: LookAt
  feet: { bone: string; target: Vector3 }[]
}

/** Soldier.glb's bones have a prefix, and the mannequin's have none. */
const boneOf = ({ rig }: Character, name: string): string => rig.names.find((each) => each.endsWith(name))!

const originOf = (character: Character, name: string): Vector3 =>
  new Vector3().setFromMatrixPosition(character.boneMatrix(boneOf(character, name), new Matrix4()))

function direct({ model }: Subject, stage: Stage, index: number): Directed {
  const character = stage.spawn(model)
  const place = new Vector3(...placeOf(index))
  const offset = phaseOf(index)
  // A third of the way up the standing leg, which it can reach throughout a stride.
  const feet = ['Left', 'Right'].map((side) => ({
    bone: boneOf(character, `${side}Foot`),
    target: originOf(character, `${side}Foot`)
      .lerp(originOf(character, `${side}UpLeg`), 1 / 3)
      .add(place),
  }))
  const ahead = originOf(character, 'LeftToeBase').sub(originOf(character, 'LeftFoot')).setY(0).setLength(3)

  const points = CLIPS.map((clip, at) => ({ at, controller: character.play(clip, { offset }) }))
  const gait = new BlendSpace({ points, value: 0.2 + 0.6 * offset })
  const layer = new Layer({ mask: { from: boneOf(character, 'Spine1') } })
  character.play('Idle', { layer, offset })
  const look = new LookAt(character, { target: ahead.add(place).add(new Vector3(1, 2, 0)) })
  for (const foot of feet) new Reach(character, foot)
  return { character, gait, layer, look, feet }
}

/** No rival has this pose, so the check is that the feet are on their targets and that each of the rest counts. */
function checkDirection(subject: Subject): void {
  const stage = new Stage()
  const { character, gait, layer, look, feet } = direct(subject, stage, 0)
  stage.animate(0.4)
  checkPoints(
    feet.map(({ bone }) => originOf(character, bone)),
    feet.map(({ target }) => target),
  )
  const checkMoves = (what: string, bone: string, change: () => unknown): void => {
    const read = (): number[] => character.boneMatrix(boneOf(character, bone), [])
    const before = read()
    change()
    stage.animate(0.4)
    if (!read().some((value, i) => Math.abs(value - before[i]) > 1e-3))
      throw new Error(`The ${what} does nothing.`)
  }
  checkMoves('look-at', 'Head', () => (look.weight = 0))
  checkMoves('layer', 'LeftHand', () => (layer.weight = 0))
  checkMoves('blend space', 'LeftHand', () => (gait.value = 1))
  stage.dispose()
}

/** A blend space, a masked layer, a look-at and two IK legs, against a plain two-clip blend. */
export function directed(subject: Subject): Result[] {
  checkAgainstThree(subject, (count) => sinewCast(subject, count))
  checkDirection(subject)
  const full = sinewCast(subject, COUNT, (...args) => direct(...args).character)
  const ms = race({ full: full.frame, plain: sinewCast(subject, COUNT).frame })
  return [
    { name: '500 plain characters', value: ms.plain, unit: 'ms' },
    { name: '500 with a blend space, masked layer, look-at and two IK legs', value: ms.full, unit: 'ms' },
    {
      name: '500 directed characters, time against plain',
      value: ms.full / ms.plain,
      unit: 'x',
      target: 4,
      most: true,
    },
    {
      name: 'Garbage a frame, for each directed character',
      value: garbageOf(full.frame) / COUNT,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}
