import fc from 'fast-check'
import { Box3, Matrix4, Quaternion, Vector3, Vector4 } from 'three'
import { beforeEach, describe, expect, test } from 'vitest'
import { Block } from '../../src/core/memory/block'
import { heap } from '../../src/kernel/heap'
import { selectKernel } from '../../src/core'
import { kernel } from '../../src/kernel/kernel'
import { BOX, BOX_ENTRY, JOINT_ENTRY, MARGIN, WEIGHT } from '../../src/kernel/layout'
import { expectClose } from '../support/close'
import { between, listOf, values } from './arbitraries'

const matrix = fc
  .record(values)
  .map(({ position, quaternion, scale }) =>
    new Matrix4().compose(new Vector3(...position), new Quaternion(...quaternion), new Vector3(...scale)),
  )
const some = (item) => fc.array(item, { minLength: 1, maxLength: 9 })
const check = (property) => fc.assert(property, { seed: 6, numRuns: 40 })
const read = (address, count) => heap.f32.slice(address, address + count)
const withoutLastRow = ({ elements }) => elements.filter((_, i) => i % 4 < 3)
const integer = (value) => ({ integer: value })

/** Copies floats, and numbers marked as integers, into the kernel's memory. */
function put(words) {
  const { address } = new Block(words.length)
  words.forEach((word, i) =>
    typeof word === 'number' ? (heap.f32[address + i] = word) : (heap.i32[address + i] = word.integer),
  )
  return address
}

describe.each(['webassembly', 'typescript'])('%s', (kind) => {
  beforeEach(() => selectKernel(kind))

  test.each([3, 4])('a palette of %i rows holds each model matrix times its inverse bind matrix', (rows) => {
    check(
      fc.property(some(fc.tuple(matrix, matrix)), (joints) => {
        const table = joints.flatMap(([model, bind]) => [
          ...withoutLastRow(bind),
          integer(put(model.elements)),
        ])
        expect(table).toHaveLength(joints.length * JOINT_ENTRY)
        const expected = joints
          .map(([model, bind]) => model.clone().multiply(bind))
          .flatMap((product) => (rows === 4 ? product.elements : withoutLastRow(product)))
        const out = put([...expected.map(() => 0), 7])
        kernel.palette(put(table), joints.length, out, rows)
        expectClose(read(out, expected.length + 1), [...expected, 7])
      }),
    )
  })

  test('bounds are the box around each moved box, grown by the margin', () => {
    check(
      fc.property(some(fc.tuple(matrix, values.position, values.scale)), between(0, 1), (joints, margin) => {
        const expected = new Box3()
        for (const [moved, centre, half] of joints) {
          const box = new Box3().setFromCenterAndSize(
            new Vector3(...centre),
            new Vector3(...half).multiplyScalar(2),
          )
          expected.union(box.expandByScalar(margin).applyMatrix4(moved))
        }
        const table = joints.flatMap(([, centre, half], joint) => [...centre, ...half, integer(joint)])
        expect(table).toHaveLength(joints.length * BOX_ENTRY)
        const [boxes, palette] = [put(table), put(joints.flatMap(([moved]) => moved.elements))]
        heap.f32[MARGIN] = margin
        kernel.bounds(boxes, joints.length, palette)
        expectClose([...read(BOX, 3), ...read(BOX + 4, 3)], [...expected.min, ...expected.max])
      }),
    )
  })

  test('a morph adds its weighted offsets to the vertices that it names', () => {
    const offset = fc.tuple(values.position, fc.nat(5))
    check(
      fc.property(listOf(values.position, 6), some(offset), between(-2, 2), (points, offsets, weight) => {
        const [table, vectors] = [put(offsets.flat(2)), put(points.flatMap((point) => [...point, 0]))]
        heap.f32[WEIGHT] = weight
        kernel.morph(table, offsets.length, vectors)
        points.forEach((point, vertex) => {
          const expected = new Vector3(...point)
          for (const [by, at] of offsets)
            if (at === vertex) expected.addScaledVector(new Vector3(...by), weight)
          expectClose(read(vectors + vertex * 4, 3), expected.toArray())
        })
      }),
    )
  })

  test('skinning sums any number of weighted matrices, and keeps normals at unit length', () => {
    const pairs = fc.array(fc.tuple(fc.nat(4), between(0.05, 1)), { minLength: 1, maxLength: 12 })
    const vertex = fc.record({ point: values.position, normal: values.position, pairs })
    check(
      fc.property(listOf(matrix, 5), some(vertex), (joints, vertices) => {
        const skinned = (vector, w, pairs) => {
          const sum = new Vector4(0, 0, 0, 0)
          for (const [joint, weight] of pairs)
            sum.addScaledVector(new Vector4(...vector, w).applyMatrix4(joints[joint]), weight)
          return new Vector3().copy(sum)
        }
        const [out, outNormals] = [0, 1].map(() => new Block(vertices.length * 3 + 1).address)
        kernel.skin(
          put(vertices.flatMap(({ point }) => [...point, 0])),
          put(vertices.flatMap(({ normal }) => [...normal, 0])),
          put(
            vertices.flatMap(({ pairs }) => [
              integer(pairs.length),
              ...pairs.flatMap(([j, w]) => [integer(j), w]),
            ]),
          ),
          vertices.length,
          put(joints.flatMap((joint) => joint.elements)),
          out,
          outNormals,
        )
        vertices.forEach(({ point, normal, pairs }, i) => {
          expectClose(read(out + i * 3, 3), skinned(point, 1, pairs).toArray())
          expectClose(read(outNormals + i * 3, 3), skinned(normal, 0, pairs).normalize().toArray())
        })
      }),
    )
  })
})
