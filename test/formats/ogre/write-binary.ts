/** Writes Ogre's binary files from plain descriptions. It imports nothing, so benchmarks can use it too. */

type Field = number[] | Field[]

interface Placed {
  position?: number[]
  quaternion?: number[]
  scale?: number[]
}

interface AnimationSpec<Track> {
  name: string
  length: number
  base?: [name: string, time: number]
  tracks: Track[]
}

export interface SkeletonSpec {
  bones: (Placed & { name: string; handle?: number; parent?: number })[]
  animations?: AnimationSpec<{ bone: number; keys: (Placed & { time: number })[] }>[]
  links?: [name: string, factor: number][]
  version?: string
  bigEndian?: boolean
}

export interface GeometrySpec {
  positions: number[]
  normals?: number[]
  /** One more element, in a buffer of its own, as 16-bit words. */
  extra?: { semantic: number; type: number; words: number[] }
  assignments?: [vertex: number, bone: number, weight: number][]
  /** Overrides the stated number of vertices. */
  count?: number
}

interface VertexTrackSpec {
  target: number
  snapshots?: { time: number; positions: number[]; normals?: number[] }[]
  mixes?: { time: number; poses: [pose: number, influence: number][] }[]
}

export interface MeshSpec {
  shared?: GeometrySpec
  submeshes: {
    material?: string
    indices: number[]
    geometry?: GeometrySpec
    operation?: number
    wide?: boolean
    aliases?: [alias: string, texture: string][]
  }[]
  skeleton?: string
  /** Each vertex is its index, its offset and perhaps its normal. */
  poses?: { name: string; target: number; vertices: number[][] }[]
  animations?: AnimationSpec<VertexTrackSpec>[]
  version?: string
  bigEndian?: boolean
}

const flatten = (fields: Field[]) => (fields as number[][]).flat(Infinity) as number[]

function encoders(bigEndian = false) {
  const view = new DataView(new ArrayBuffer(4))
  const encoder =
    (size: number, set: 'setUint16' | 'setUint32' | 'setFloat32') =>
    (values: number | number[]): number[] =>
      [values].flat().flatMap((value) => {
        view[set](0, value, !bigEndian)
        return [...new Uint8Array(view.buffer, 0, size)]
      })
  const [u16, u32, f32] = [encoder(2, 'setUint16'), encoder(4, 'setUint32'), encoder(4, 'setFloat32')]
  const line = (text: string) => [...new TextEncoder().encode(`${text}\n`)]
  const chunk = (id: number, ...fields: Field[]) => {
    const body = flatten(fields)
    return [u16(id), u32(body.length + 6), body]
  }
  const file = (version: string, ...fields: Field[]) =>
    Uint8Array.from(flatten([u16(0x1000), line(version), fields]))
  return { u16, u32, f32, line, chunk, file }
}

export function writeSkeleton(spec: SkeletonSpec) {
  const { u16, u32, f32, line, chunk, file } = encoders(spec.bigEndian)
  const { bones, animations = [], links = [], version = '1.80' } = spec
  const handles = bones.map((bone, index) => bone.handle ?? index)
  return file(
    `[Serializer_v${version}]`,
    bones.map(({ name, position = [0, 0, 0], quaternion = [0, 0, 0, 1], scale = [] }, index) => [
      // The length leaves out the name, as Ogre's does.
      [u16(0x2000), u32(36 + scale.length * 4), line(name), u16(handles[index])],
      f32([...position, ...quaternion, ...scale]),
    ]),
    bones.map(({ parent }, index) =>
      parent === undefined ? [] : chunk(0x3000, u16([handles[index], parent])),
    ),
    animations.map(({ name, length, base, tracks }) => {
      const written = tracks.map(({ bone, keys }) => {
        const frames = keys.map(({ time, position = [0, 0, 0], quaternion = [0, 0, 0, 1], scale = [] }) =>
          chunk(0x4110, f32([time, ...quaternion, ...position, ...scale])),
        )
        return chunk(0x4100, u16(bone), frames)
      })
      return chunk(
        0x4000,
        line(name),
        f32(length),
        base ? chunk(0x4010, line(base[0]), f32(base[1])) : [],
        written,
      )
    }),
    links.map(([name, factor]) => chunk(0x5000, line(name), f32(factor))),
  )
}

export function writeMesh(spec: MeshSpec) {
  const { u16, u32, f32, line, chunk, file } = encoders(spec.bigEndian)
  const { shared, submeshes, skeleton, poses = [], animations = [], version = '1.100' } = spec
  const normalsFlag = (present: unknown) => (['1.8', '1.100'].includes(version) ? [present ? 1 : 0] : [])

  const writeGeometry = ({ positions, normals, extra, count = positions.length / 3 }: GeometrySpec) => {
    const buffers = [{ semantic: 1, type: 2, data: f32(positions) }]
    if (normals) buffers.push({ semantic: 4, type: 2, data: f32(normals) })
    if (extra) buffers.push({ ...extra, data: u16(extra.words) })
    const elements = buffers.map(({ semantic, type }, source) =>
      chunk(0x5110, u16([source, type, semantic, 0, 0])),
    )
    const contents = buffers.map(({ data }, source) =>
      chunk(0x5200, u16([source, (data.length / positions.length) * 3]), chunk(0x5210, data)),
    )
    return chunk(0x5000, u32(count), chunk(0x5100, elements), contents)
  }
  const writeAssignments = (id: number, geometry?: GeometrySpec) =>
    (geometry?.assignments ?? []).map(([vertex, bone, weight]) =>
      chunk(id, u32(vertex), u16(bone), f32(weight)),
    )
  const writeTrack = ({ target, snapshots = [], mixes = [] }: VertexTrackSpec) => {
    const morphKeys = snapshots.map(({ time, positions, normals }) => {
      const interleaved = positions.flatMap((value, at) =>
        normals && at % 3 === 2 ? [value, ...normals.slice(at - 2, at + 1)] : value,
      )
      return chunk(0xd111, f32(time), normalsFlag(normals), f32(interleaved))
    })
    const poseKeys = mixes.map(({ time, poses }) => {
      const references = poses.map(([pose, influence]) => chunk(0xd113, u16(pose), f32(influence)))
      return chunk(0xd112, f32(time), references)
    })
    return chunk(0xd110, u16([snapshots.length ? 1 : 2, target]), morphKeys, poseKeys)
  }

  const writtenSubmeshes = submeshes.map(
    ({ material = 'BaseWhite', indices, geometry, operation = 4, wide, aliases }) =>
      chunk(
        0x4000,
        [
          line(material),
          [geometry ? 0 : 1],
          u32(indices.length),
          [wide ? 1 : 0],
          (wide ? u32 : u16)(indices),
        ],
        geometry ? writeGeometry(geometry) : [],
        (aliases ?? []).map((pair) => chunk(0x4200, pair.map(line))),
        chunk(0x4010, u16(operation)),
        writeAssignments(0x4100, geometry),
      ),
  )
  const writtenPoses = poses.map(({ name, target, vertices }) => {
    const moved = vertices.map(([index, ...numbers]) => chunk(0xc111, u32(index), f32(numbers)))
    return chunk(0xc100, line(name), u16(target), normalsFlag(vertices[0]?.length > 4), moved)
  })
  const writtenAnimations = animations.map(({ name, length, base, tracks }) => {
    const based = base ? chunk(0xd105, line(base[0]), f32(base[1])) : []
    return chunk(0xd100, line(name), f32(length), based, tracks.map(writeTrack))
  })
  return file(
    `[MeshSerializer_v${version}]`,
    chunk(
      0x3000,
      [skeleton ? 1 : 0],
      shared ? writeGeometry(shared) : [],
      writtenSubmeshes,
      skeleton ? chunk(0x6000, line(skeleton)) : [],
      writeAssignments(0x7000, shared),
      chunk(0x9000, f32([0, 0, 0, 1, 1, 1, 2])),
      poses.length ? chunk(0xc000, writtenPoses) : [],
      animations.length ? chunk(0xd000, writtenAnimations) : [],
    ),
  )
}

/** A skinned strip and its animated skeleton, whose files grow in step with `size` (1 is about 400 KB). */
export function writeRibbon(size: number) {
  const range = (length: number) => Array.from({ length }, (_, i) => i)
  const vertices = range(Math.round(4000 * size))
  const geometry: GeometrySpec = {
    positions: vertices.flatMap((i) => [i % 2, i / 100, 0]),
    normals: vertices.flatMap(() => [0, 0, 1]),
    assignments: vertices.map((i) => [i, i % 40, 1]),
  }
  const indices = vertices.slice(2).flatMap((i) => [i - 2, i - 1, i])
  const keys = range(Math.round(130 * size)).map((i) => ({
    time: i / 30,
    position: [Math.sin(i), 0, 0],
    quaternion: [Math.sin(i / 9), 0, 0, Math.cos(i / 9)],
  }))
  return {
    mesh: writeMesh({ submeshes: [{ geometry, indices, wide: true }], skeleton: 'ribbon.skeleton' }),
    skeleton: writeSkeleton({
      bones: range(40).map((i) => ({
        name: `bone${i}`,
        parent: i > 0 ? i - 1 : undefined,
        position: [0, 1, 0],
      })),
      animations: [
        { name: 'Wave', length: keys.length / 30, tracks: range(40).map((bone) => ({ bone, keys })) },
      ],
    }),
  }
}
