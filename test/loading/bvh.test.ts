import { Euler, Matrix4, Quaternion, Vector3, type EulerOrder } from 'three'
import { expect, test } from 'vitest'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import { corpusTest, readCorpus } from '../support/corpus'
import { fuzz, FUZZ_TIMEOUT } from '../support/fuzz'
import { ARM_BVH } from './samples'
import { expectNumbers, failure, silenceWarnings } from './outcome'
import { encode } from './write-gltf'

silenceWarnings()
const open = (text: string) => parseModel(encode(text), { name: 'arm.bvh' })

async function positionAt(text: string, bone: string, time: number) {
  const model = await open(text)
  const stage = new Stage()
  const character = stage.spawn(model)
  character.play(model.clips[0], { loop: false })
  stage.animate(time)
  return new Vector3().setFromMatrixPosition(character.boneMatrix(bone, new Matrix4())).toArray()
}

const SAVED: Record<string, (text: string) => string> = {
  'as it is': (text) => text,
  'with a BOM and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'with CR alone': (text) => text.replaceAll('\n', '\r'),
  'with blank lines and comments': (text) => `\n# take 3\n${text.replaceAll('\n', ' // note\n\n; aside\n')}`,
  'with braces on the line of the name': (text) => text.replace(/\s+\{/g, ' {'),
  'with keywords in other cases': (text) =>
    text.replace(/HIERARCHY|OFFSET|MOTION|JOINT|[XYZ]rot/g, (word) => word.toLowerCase()),
  'with other spacing round the colons': (text) =>
    text.replace('Frames: ', 'Frames:').replace('Time:', 'Time :'),
  'with decimal commas': (text) => text.replaceAll('.', ','),
  'with a frame over two lines': (text) => text.replace('4 0 0 90', '4 0 0\n90'),
  'with tabs and no last line break': (text) => text.replaceAll(' 0', '\t0').trimEnd(),
  'with no-break spaces': (text) => text.replaceAll(' 0', '\u00a00'),
  'with Ctrl-Z at the end': (text) => `${text}\x1a`,
}

test.each(Object.keys(SAVED))('a capture plays the same %s', async (way) => {
  const text = SAVED[way](ARM_BVH)
  // The root has moved to x = 4 and turned a quarter about z, so the arm of 2 and 1.5 points along -x.
  expectNumbers(await positionAt(text, 'Left Arm', 0.5), [2, 0, 0])
  expectNumbers(await positionAt(text, 'Left Arm_End', 0.5), [0.5, 0, 0])
  expect(await open(text)).toMatchObject({ warnings: [], clips: [{ name: 'animation_0', duration: 0.5 }] })
})

/** A hip at the origin, and a knee at 15, 2, 0 that has these channels. */
const knee = (channels: string, ...frames: string[]) => `HIERARCHY
ROOT Hip { OFFSET 0 0 0 CHANNELS 0
  JOINT Knee { OFFSET 15 2 0 CHANNELS ${channels.split(' ').length} ${channels} } }
MOTION
Frames: ${frames.length}
Frame Time: 1
${frames.join('\n')}
`
const XYZ = 'Xposition Yposition Zposition'

test.each([
  ['repeat the offset', knee(XYZ, '15 2 0', '15 2 0'), [15, 2, 0]],
  ['stretch the bone', knee(XYZ, '15 2 0', '17 4 1'), [17, 4, 1]],
  ['pass through 0', knee(XYZ, '15 2 0', '0 0 0'), [0, 0, 0]],
  ['are 0 on every frame', knee(XYZ, '0 0 0', '0 -0.0 0'), [15, 2, 0]],
  ['are 0 on every frame along one axis', knee(XYZ, '0 2 0', '0 3 0'), [15, 3, 0]],
  ['leave out an axis', knee('Zposition Xposition', '0 15', '1 16'), [16, 2, 1]],
])('position channels that %s put the joint where they say', async (_, text, expected) => {
  expectNumbers(await positionAt(text, 'Knee', 1), expected)
})

test("a root's position channels replace its offset, which stays its rest position", async () => {
  const text = ARM_BVH.replace('OFFSET 0 0 0', 'OFFSET 1 90 0').replace('4 0 0 90', '4 95 0 90')
  expectNumbers(await positionAt(text, 'Hips', 0.5), [4, 95, 0])
  expectNumbers((await open(text)).rig.rest.subarray(0, 3), [1, 90, 0])
})

corpusTest('the hips of walk01.bvh start at the height that its first frame gives', async () => {
  const text = new TextDecoder().decode(readCorpus('bvh/walk01.bvh'))
  expectNumbers(await positionAt(text, 'Hips', 0), [0, 103.511, 0], 3)
})

test.each<EulerOrder>(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'])(
  'rotations in the order %s are those of the Euler angles',
  async (order) => {
    // Both signs, several turns, and no two steps alike.
    const frames = Array.from({ length: 200 }, (_, i) => [i * 7.31 - 700, 90 - i * i * 0.113, i * 1234.567])
    const channels = Array.from(order, (axis) => `${axis}rotation`).join(' ')
    const { clips } = await open(knee(channels, ...frames.map((angles) => angles.join(' '))))
    const { sequence } = clips[0].channels.find(
      (each) => each.target === 1 && each.property === 'quaternion',
    )!
    const read = new Float64Array(4)
    frames.forEach((angles, time) => {
      const [x, y, z] = Array.from('XYZ', (axis) => (angles[order.indexOf(axis)] * Math.PI) / 180)
      const expected = new Quaternion().setFromEuler(new Euler(x, y, z, order))
      sequence.read({ clipTime: time, position: time }, read)
      const sign = Math.sign(expected.dot(new Quaternion().fromArray(read)))
      expectNumbers(
        read.map((value) => sign * value),
        expected.toArray(),
        9,
      )
    })
  },
)

test('a number has the value that JavaScript gives it, however it is spelled', async () => {
  const spellings = '7 -7 +7 007 .5 -.5 5. 0.1 103.511 1e3 1E+3 -9.23872e-007 2.5e-40 5.e1 0x10 1e-999'.split(
    ' ',
  )
  spellings.push(`0.${'0'.repeat(400)}1`, `1.${'3'.repeat(400)}`)
  const { clips } = await open(knee('Zposition', ...spellings))
  const { sequence } = clips[0].channels.find((each) => each.target === 1 && each.property === 'position')!
  const read = new Float64Array(3)
  spellings.forEach((spelling, time) => {
    sequence.read({ clipTime: time, position: time }, read)
    expect(read[2], spelling).toBe(Number(spelling))
  })
})

test("bones come in the file's order, each joint has both channels, and end sites answer to three's name", async () => {
  const { rig, boneNames, clips, scene } = await open(ARM_BVH)
  expect(boneNames).toEqual(['Hips', 'Left Arm', 'Left Arm_End'])
  expect(rig.find('ENDSITE')).toBe(2)
  expect(scene.getObjectByName('ENDSITE')?.parent?.name).toBe('Left Arm')
  expect(
    clips[0].channels.map(({ target, property, sequence }) => [target, property, sequence.duration]),
  ).toEqual([
    [0, 'position', 0.5],
    [0, 'quaternion', 0.5],
    [1, 'position', 0.5],
    [1, 'quaternion', 0.5],
  ])
})

test('an end site that has channels moves by them', async () => {
  const text = ARM_BVH.replace('1.5 0', '1.5 0 CHANNELS 1 Yposition').replace(/^(\d.*)$/gm, '$1 3')
  expectNumbers(await positionAt(text, 'Left Arm_End', 0), [0, 5, 0])
})

test('a capture of one frame is a still pose', async () => {
  const text = knee(XYZ, '1 2 3').replace('Time: 1', 'Time: 0')
  expect((await open(text)).clips[0].duration).toBe(0)
  expectNumbers(await positionAt(text, 'Knee', 4), [1, 2, 3])
})

test('a long capture keeps every frame', async () => {
  const frames = Array.from({ length: 1201 }, (_, frame) => `${frame} 0 0 0 0 0 0 0 0`)
  const text = ARM_BVH.replace(/Frames:[^]*/, `Frames: 1201\nFrame Time: 0.01\n${frames.join('\n')}`)
  for (const time of [4.995, 5, 10.004, 12])
    expectNumbers(await positionAt(text, 'Hips', time), [time * 100, 0, 0], 1)
})

test('a second root moves by its own channels', async () => {
  const prop = 'ROOT __proto__\n{\nOFFSET 0 0 1\nCHANNELS 1 Yposition\n}\nMOTION'
  const text = ARM_BVH.replace('MOTION', prop).replace(/^(\d.*)$/gm, '$1 7')
  expectNumbers(await positionAt(text, '__proto__', 0), [0, 7, 1])
})

test('a file with no frames is a rig, and frames past the declared count give a warning', async () => {
  expect((await open(ARM_BVH.replace(/Frames:[^]*/, 'Frames: 0\nFrame Time: 0'))).clips).toEqual([])
  expect((await open(ARM_BVH.replace('Frames: 2', 'Frames: 1'))).warnings).toEqual([
    expect.stringContaining('after the 1 frames'),
  ])
})

test.each([
  ['Frames: 2', 'Frames: 2000000000', /^truncated-file: .*frame 3 of 2000000000/],
  [/MOTION[^]*/, '', /^truncated-file: .*hierarchy/],
  ['4 0 0 90', '4 0 0 1.#QNAN', /^corrupt-file: .*line 20, in frame 2 of 2, has "1.#QNAN"/],
  ['4 0 0 90', '4 0 0 0 90', /^corrupt-file: .*line 20.*9 channels/],
  ['4 0 0 90', '4 0 90', /^truncated-file: .*line 20, inside frame 2 of 2/],
  ['4 0 0 90', '4 0 0-90', /^corrupt-file: .*line 20.*"0-90"/],
  ['4 0 0 90', '4 0 0 9e', /^corrupt-file: .*line 20.*"9e"/],
  ['4 0 0 90', '4 0 0 -', /^corrupt-file: .*line 20.*"-"/],
  ['4 0 0 90', '4 0 0 1.7e308', /^corrupt-file: .*line 20.*too large/],
  ['4 0 0 90', '4e20 0 0 90', /^corrupt-file: .*line 20.*too large/],
  ['OFFSET 0 2', 'OFFSET 0 2e20', /^corrupt-file: .*line 8.*too large/],
  ['Left Arm', 'a '.repeat(3000), /^corrupt-file: .*line 6.*a name of over 4096/],
  ['Zrotation', 'Wrotation', /^corrupt-file: .*line 5.*"Wrotation"/],
  ['Time: 0.5', 'Time: 0', /^corrupt-file: .*frame time of 0/],
  ['JOINT', 'JOINT a { OFFSET 0 0 0 '.repeat(3000), /^limit-exceeded: The nesting/],
])('a fault at %s is refused with its place', async (found, replacement, message) => {
  expect(await failure(open(ARM_BVH.replace(found, replacement)))).toMatch(message)
})

test('keys past the limit are refused before any frame is read', async () => {
  const joints = 'JOINT a { OFFSET 0 0 0 } '.repeat(10_000)
  const text = knee('Xposition', ...Array<string>(2000).fill('x')).replace('JOINT', `${joints} JOINT`)
  expect(await failure(open(text))).toMatch(/^limit-exceeded: The size in bytes of the keys/)
})

corpusTest(
  'damaged copies of a real capture end in a model, or in an error that the reader saw coming',
  async () => {
    const { models, errors, wrapped } = await fuzz(readCorpus('bvh/walk01.bvh'), { cases: 150 })
    expect(Math.min(models, errors)).toBeGreaterThan(0)
    expect(wrapped).toEqual([])
  },
  FUZZ_TIMEOUT,
)
