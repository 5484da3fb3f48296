import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Layer, parseModel, Stage, type Clip, type Model } from 'react-three-sinew/three'
import { corpusResolver, corpusTest, listCorpus, readCorpus } from '../../support/corpus'
import { expectNear, FIXTURES, resolveFrom, toText } from './samples'
import { writeSkeleton } from './write-binary'

type Interpolation = 'linear' | 'spline'

/** What real Ogre gives; see make-fixtures.py. A vertex is its submesh, its index and its position. */
const SAMPLES: {
  model: string
  interpolation: Interpolation
  clip: string
  time: number
  bones: Record<string, number[]>
  vertices: number[][]
}[] = toText(FIXTURES['poses.jsonl'])
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

const loadFixture = (name: string, interpolation?: Interpolation) =>
  parseModel(FIXTURES[name], { name, resolve: resolveFrom(FIXTURES), ogre: { interpolation } })
const loadCorpus = (path: string, interpolation?: Interpolation) =>
  parseModel(readCorpus(path), { name: path, resolve: corpusResolver(path), ogre: { interpolation } })

function posed(model: Model, clip?: string | Clip, time = 0) {
  const stage = new Stage()
  const character = stage.spawn(model)
  if (clip) character.play(clip, { loop: false })
  stage.animate(time)
  return character
}

function sizeOf(model: Model) {
  const boxes = posed(model)
    .vertexPositions()
    .map((positions) => new Box3().setFromArray(positions))
  return boxes
    .reduce((all, box) => all.union(box))
    .getSize(new Vector3())
    .length()
}

function decompose(matrix: Matrix4) {
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()]
  matrix.decompose(position, quaternion, scale)
  return { position, quaternion, scale }
}

function expectOgrePoses(model: Model, name: string, interpolation: Interpolation) {
  const tolerance = 1e-3 * sizeOf(model)
  const samples = SAMPLES.filter((sample) => sample.model === name && sample.interpolation === interpolation)
  expect(samples.length).toBeGreaterThan(0)
  for (const { clip, time, bones, vertices } of samples) {
    const character = posed(model, clip, time)
    for (const [bone, expected] of Object.entries(bones)) {
      const { position, quaternion } = decompose(character.boneMatrix(bone, new Matrix4()))
      expectNear(position.toArray(), expected.slice(0, 3), tolerance)
      expect(quaternion.angleTo(new Quaternion().fromArray(expected, 3).normalize())).toBeLessThan(2e-3)
    }
    const meshes = character.vertexPositions()
    for (const [mesh, vertex, ...expected] of vertices) {
      expectNear(meshes[mesh].subarray(vertex * 3, vertex * 3 + 3), expected, tolerance)
    }
  }
}

for (const mode of ['linear', 'spline'] as const) {
  test.each(['arm.mesh.xml', 'arm-1.100-big.mesh'])(
    `%s, with uneven scales, a base keyframe and a linked skeleton, poses as in Ogre (${mode})`,
    async (name) => expectOgrePoses(await loadFixture(name, mode), 'arm', mode),
  )
  for (const file of ['samples/fish', 'samples/ninja', 'samples/robot', 'sinbad/Sinbad']) {
    corpusTest(`every clip of ${file} poses as in Ogre (${mode})`, async () => {
      expectOgrePoses(await loadCorpus(`ogre/${file}.mesh`, mode), file.split('/')[1], mode)
    })
  }
}

test('bones stay unsheared under a modifier that places them again, as aim and IK do', async () => {
  const character = posed(await loadFixture('arm.mesh.xml'), 'Stretch', 0.7)
  const before = character.vertexPositions()[0]
  character.addModifier({ apply: (pose) => pose.setScale(0, pose.getScale(0, {})) })
  expectNear(character.vertexPositions()[0], before)
})

test('a morph track moves between its snapshots, and holds the last', async () => {
  const model = await loadFixture('arm-1.8-big.mesh')
  expectNear(posed(model, 'Pump', 0.5).vertexPositions()[1], [0, 0, 2, 1, 0, 2, 0, 1, 2])
  expectNear(posed(model, 'Pump', 9).vertexPositions()[1], [0, 0, 5, 1, 0, 5, 0, 1, 5])
})

test('a pose track moves vertices by its influence', async () => {
  const [sleeve] = posed(await loadFixture('arm.mesh.xml'), 'Pump', 0.5).vertexPositions()
  expectNear(sleeve.subarray(3, 9), [1, 1, 0, 0, 2, 1])
})

test('a skeleton by itself is a source of clips for its mesh', async () => {
  const [mesh, skeleton] = [await loadFixture('arm.mesh.xml'), await loadFixture('arm.skeleton')]
  const stage = new Stage()
  const character = stage.spawn(mesh)
  character.play(skeleton.clips.find((clip) => clip.name === 'Stretch')!)
  stage.animate(0.7)
  const expected = SAMPLES.find(({ clip, time }) => clip === 'Stretch' && time === 0.7)!
  expectNear(
    decompose(character.boneMatrix('hand', new Matrix4())).position.toArray(),
    expected.bones.hand.slice(0, 3),
    1e-3,
  )
})

test.each([
  ['A', 'B', 1],
  ['B', 'A', -1],
])(
  "an additive layer over the bind pose is Ogre's cumulative mode (%s, then %s)",
  async (first, second, sign) => {
    const still = (name: string, x: number, quaternion: number[], size: number) => {
      const keys = [{ time: 0, position: [x, 0, 0], quaternion, scale: [size, size, size] }]
      return { name, length: 1, tracks: [{ bone: 0, keys }] }
    }
    const half = Math.SQRT1_2
    const animations = [still('A', 10, [half, 0, 0, half], 2), still('B', 20, [0, half, 0, half], 3)]
    const stage = new Stage()
    const character = stage.spawn(
      await parseModel(writeSkeleton({ bones: [{ name: 'root', position: [5, 0, 0] }], animations })),
    )
    const layer = new Layer({ blend: 'additive', reference: 'bind' })
    for (const clip of [first, second]) character.play(clip, { layer, weight: clip === 'A' ? 1 : 0.5 })
    stage.animate(0.5)
    const { position, quaternion, scale } = decompose(character.boneMatrix('root', new Matrix4()))
    expectNear([position.x, scale.x], [25, 4])
    expectNear(quaternion.toArray(), [0.653281, 0.270598, sign * 0.270598, 0.653281])
  },
)

for (const file of ['facial.mesh', 'facial_v1_41.mesh']) {
  corpusTest(`${file} speaks`, async () =>
    expectOgrePoses(await loadCorpus(`ogre/facial/${file}`), 'facial', 'linear'),
  )
}

test('a named pose moves vertices by its influence, with no limit', async () => {
  const character = posed(await loadFixture('arm.mesh.xml'))
  character.blendPoses({ bulge: 1.5 })
  expectNear(character.vertexPositions()[0].subarray(6, 9), [0, 2, 3.5])
})

corpusTest("the face's poses add up", async () => {
  const model = await loadCorpus('ogre/facial/facial.mesh')
  const shape = (weights: Record<string, number>) => {
    const character = posed(model)
    character.blendPoses(weights)
    return character.vertexPositions()[3].slice()
  }
  const [rest, happy, open] = [shape({}), shape({ Expression_happy: 1 }), shape({ O_ShapeKey: 1 })]
  expect(happy).not.toEqual(rest)
  expect(open).not.toEqual(rest)
  const sum = rest.map((value, i) => value + 0.5 * (happy[i] - value) + 0.8 * (open[i] - value))
  expectNear(shape({ Expression_happy: 0.5, O_ShapeKey: 0.8 }), sum, 1e-4)
})

for (const name of ['fish', 'ninja']) {
  corpusTest(`${name} plays the same from XML as from binary`, async () => {
    const [xml, binary] = [
      await loadCorpus(`ogre/xml/${name}.mesh.xml`),
      await loadCorpus(`ogre/xml/${name}.mesh`),
    ]
    expect(xml.clips.map((clip) => clip.name)).toEqual(binary.clips.map((clip) => clip.name))
    // The XML has six digits.
    const tolerance = 1e-4 * sizeOf(binary)
    binary.clips.forEach(({ name, duration }, index) => {
      expect(xml.clips[index].duration).toBeCloseTo(duration, 4)
      const [ours, theirs] = [xml, binary].map((model) =>
        posed(model, name, 0.6 * duration).vertexPositions(),
      )
      theirs.forEach((positions, mesh) => expectNear(ours[mesh], positions, tolerance))
    })
  })
}

for (const path of listCorpus('ogre').filter((path) => /\.(mesh|skeleton|xml)$/.test(path))) {
  corpusTest(`${path} loads without a warning and plays`, async () => {
    const model = await loadCorpus(path)
    expect(model.warnings).toEqual([])
    const [clip] = model.clips
    const character = posed(model, clip?.name, (clip?.duration ?? 0) / 2)
    const meshes = character.vertexPositions()
    expect(meshes.length > 0).toBe(path.includes('.mesh'))
    expect(meshes.every((positions) => positions.every(Number.isFinite))).toBe(true)
    expect(character.boneMatrix(model.rig.names[0], new Matrix4()).determinant()).toBeGreaterThan(0)
  })
}

test('backslashes and another letter case in names give the same model', async () => {
  const text = toText(FIXTURES['arm.mesh.xml']).replace('"arm.skeleton"', '"C:\\Art\\ARM.SKELETON"')
  const model = await parseModel(new TextEncoder().encode(text), {
    name: 'ARM.MESH.XML',
    resolve: resolveFrom(FIXTURES),
  })
  expect(model.warnings).toEqual([])
  expectOgrePoses(model, 'arm', 'linear')
})

for (const file of ['sinbad/Sinbad', 'samples/ninja']) {
  corpusTest(
    `the clips of ${file}.skeleton, loaded by itself, move its mesh like the mesh's own`,
    async () => {
      const [mesh, skeleton] = [
        await loadCorpus(`ogre/${file}.mesh`),
        await loadCorpus(`ogre/${file}.skeleton`),
      ]
      const tolerance = 1e-4 * sizeOf(mesh)
      for (const clip of skeleton.clips.slice(0, 3)) {
        const [own, borrowed] = [clip.name, clip].map((each) => posed(mesh, each, 0.3).vertexPositions())
        own.forEach((positions, part) => expectNear(borrowed[part], positions, tolerance))
      }
    },
  )
}
