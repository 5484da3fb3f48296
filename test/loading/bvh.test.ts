import { Matrix4, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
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
  'with Ctrl-Z at the end': (text) => `${text}\x1a`,
}

test.each(Object.keys(SAVED))('a capture plays the same %s', async (way) => {
  const text = SAVED[way](ARM_BVH)
  // The root has moved to x = 4 and turned a quarter about z, so the arm of 2 and 1.5 points along -x.
  expectNumbers(await positionAt(text, 'Left Arm', 0.5), [2, 0, 0])
  expectNumbers(await positionAt(text, 'Left Arm_End', 0.5), [0.5, 0, 0])
  expect(await open(text)).toMatchObject({ warnings: [], clips: [{ name: 'animation_0', duration: 0.5 }] })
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
  ['Zrotation', 'Wrotation', /^corrupt-file: .*line 5.*"Wrotation"/],
  ['Time: 0.5', 'Time: 0', /^corrupt-file: .*frame time of 0/],
  ['JOINT', 'JOINT a { OFFSET 0 0 0 '.repeat(3000), /^limit-exceeded: The nesting/],
])('a fault at %s is refused with its place', async (found, replacement, message) => {
  expect(await failure(open(ARM_BVH.replace(found, replacement)))).toMatch(message)
})
