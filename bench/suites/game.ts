import { Vector3 } from 'three'
import { checkPoints, sampleVertices } from '../agreement'
import { verticesInTexture } from '../crowd-cast'
import { gameCast, gameCrowd, threeGameCast, type GameCast } from '../game-cast'
import { race, type Result } from '../measure'
import { garbageOf } from '../memory'
import type { Subject } from '../subject'

/** three mixes rotations along the arc and Sinew along the chord, which differ by this much at uneven weights. */
const TOLERANCE = 0.03

const pointsOf = (cast: GameCast): Vector3[] => [
  ...sampleVertices(cast),
  ...cast.props.map(({ matrixWorld }) => new Vector3().setFromMatrixPosition(matrixWorld)),
]

/** By then the first characters are back from their strikes, and the last are in the middle of theirs. */
function checkAgainstThree(subject: Subject): void {
  const [ours, crowd, theirs] = [gameCast(subject, 80), gameCrowd(subject, 80), threeGameCast(subject, 80)]
  for (let frame = 0; frame < 85; frame++) for (const cast of [ours, crowd, theirs]) cast.frame(frame)
  checkPoints(pointsOf(ours), pointsOf(theirs), TOLERANCE)
  checkPoints(verticesInTexture(crowd), sampleVertices(theirs), TOLERANCE)
  if ([ours, crowd, theirs].some(({ heard }) => heard.count === 0))
    throw new Error('A listener heard nothing.')
  ours.dispose()
  crowd.dispose()
}

/** Characters as a game has them, against three's mixer doing the same job. */
export function game(subject: Subject): Result[] {
  checkAgainstThree(subject)
  const ours = gameCast(subject, 1000)
  const { sinew, crowd, three } = race({
    sinew: ours.frame,
    crowd: gameCrowd(subject, 1000).frame,
    three: threeGameCast(subject, 1000).frame,
  })
  // What runs once in a character's 4 s is optimised late, and allocates until then.
  for (let frame = 0; frame < 1500; frame++) ours.frame(frame)
  return [
    { name: 'Game cast of 1,000, three', value: three, unit: 'ms', bar: 'three.js mixer, game cast' },
    { name: 'Game cast of 1,000, Sinew', value: sinew, unit: 'ms', bar: 'Sinew, game cast' },
    { name: 'Game cast of 1,000, speed against three', value: three / sinew, unit: 'x', target: 30 },
    {
      name: 'Garbage a frame, for each of the game cast',
      value: garbageOf(ours.frame) / 1000,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
    { name: 'The same as a crowd, without props', value: crowd, unit: 'ms' },
    { name: 'The same as a crowd, speed against three', value: three / crowd, unit: 'x' },
  ]
}
