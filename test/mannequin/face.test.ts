import { Color, Mesh, Raycaster, Vector3, type SkinnedMesh } from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { expect, test } from 'vitest'
import { mannequin } from '../../src/mannequin'
import { PALETTE } from '../../src/mannequin/palette'
import { meshNamed, timesBetween } from './posed'

const MOODS = ['smile', 'sad', 'angry', 'surprised']
const VISEMES = 'sil PP FF TH DD kk CH SS nn RR aa E I O U'.split(' ').map((sound) => `viseme_${sound}`)

/** The points of a grid over the face at which each colour is seen from the front, as posed by three itself. */
function look(weights: Record<string, number>, xs: number[], ys: number[], eyeYaw = 0) {
  const scene = clone(mannequin().scene)
  const face = scene.getObjectByName('Face') as SkinnedMesh
  for (const [name, weight] of Object.entries(weights))
    face.morphTargetInfluences![face.morphTargetDictionary![name]] = weight
  scene.getObjectByName('LeftEye')!.rotation.y = eyeYaw
  scene.updateMatrixWorld()
  const posed = face.geometry.clone()
  const { position, color } = posed.attributes
  for (let i = 0; i < position.count; i++)
    face.getVertexPosition(i, new Vector3()).toArray(position.array, i * 3)
  posed.morphAttributes = {}
  const meshes = [new Mesh(posed), new Mesh(meshNamed('Body').geometry)]

  const hits = xs.flatMap((x) =>
    ys.map((y) => new Raycaster(new Vector3(x, y, 1), new Vector3(0, 0, -1)).intersectObjects(meshes)[0]),
  )
  return (...colors: number[]) =>
    hits
      .filter(
        (hit) =>
          hit.object === meshes[0] &&
          colors.includes(new Color().fromBufferAttribute(color, hit.face!.a).getHex()),
      )
      .map((hit) => hit.point)
}

const lookAtEye = (weights: Record<string, number>, yaw = 0) =>
  look(weights, timesBetween(0.045, 0.1, 8), timesBetween(1.45, 1.505, 12), yaw)
const mouthHeight = (weights: Record<string, number>) =>
  look(weights, [0.001], timesBetween(1.32, 1.415, 47))(PALETTE.mouth, PALETTE.white, PALETTE.tongue).length *
  0.002

test('the face has a blink, four moods and the Oculus mouth shapes', () => {
  expect(Object.keys(meshNamed('Face').morphTargetDictionary!)).toEqual(['blink', ...MOODS, ...VISEMES])
})

test.each(['viseme_sil', ...MOODS])('a blink shuts the eye, together with %s', (mood) => {
  expect(lookAtEye({ [mood]: 1 })(PALETTE.white, PALETTE.iris).length).toBeGreaterThan(10)
  expect(lookAtEye({ [mood]: 1, blink: 1 })(PALETTE.white, PALETTE.iris)).toEqual([])
})

test.each([-0.5, 0.5])('the iris follows an eye bone that turns by %s', (yaw) => {
  const centre = (turn: number) => {
    const points = lookAtEye({}, turn)(PALETTE.iris, PALETTE.ink)
    return points.reduce((sum, point) => sum + point.x, 0) / points.length
  }
  expect((centre(yaw) - centre(0)) * Math.sign(yaw)).toBeGreaterThan(0.002)
})

test.each(['smile', 'sad', 'angry'])('%s leaves the lips shut for P, and open for the vowels', (mood) => {
  expect(mouthHeight({ [mood]: 1, viseme_PP: 1 })).toBeGreaterThan(0)
  expect(mouthHeight({ [mood]: 1, viseme_PP: 1 })).toBeLessThan(0.009)
  for (const vowel of VISEMES.slice(-5))
    expect(mouthHeight({ [mood]: 1, [vowel]: 1 }), vowel).toBeGreaterThan(0.015)
})

test('the mouth shapes differ from each other, and silence is the rest shape', () => {
  const targets = meshNamed('Face').geometry.morphAttributes.position!.filter(({ name }) =>
    VISEMES.includes(name),
  )
  expect(new Set(targets.map(({ array }) => array.join())).size).toBe(15)
  expect(targets[0].array.every((offset) => offset === 0)).toBe(true)
})
