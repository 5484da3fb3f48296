import { M3gWriter } from './m3g-writer'

/** A small file with a little of everything. */
export function sampler() {
  const file = new M3gWriter()
  const controller = file.controller({ id: 9, speed: 2, weight: 0.5, active: [100, 900] })
  const quantised = { bits: 8 as const, bias: [0, 0, 0], scale: [1, 2, 3] }
  const slide = file.track(
    'translation',
    [
      [0, 0, 0, 0],
      [500, 9, 99, 255],
    ],
    { controller, quantised, interpolation: 'spline' },
  )
  const turn = file.track(
    'orientation',
    [
      [0, 0, 0, 0, 1],
      [500, 0, 1, 0, 0],
    ],
    { interpolation: 'squad', loop: true, duration: 800 },
  )
  const fade = file.track(
    'alpha',
    [
      [0, 1],
      [500, 0],
    ],
    { interpolation: 'step' },
  )
  const bone = file.group({
    id: 1,
    tracks: [slide, turn],
    matrix: [1, 1, 0, 0, 0, 1, 0, 2, 0, 0, 1, 0, 0, 0, 0, 1],
  })
  const textures = [file.texture(file.image(99, 2, 1, [0, 1], [255, 0, 0, 0, 255, 0]), { tracks: [slide] })]
  const material = file.material({ tracks: [fade], tracking: true })
  const appearance = file.appearance({
    material,
    textures,
    compositing: file.compositing(64),
    polygons: file.polygons(162, 169),
  })
  const buffer = file.buffer({
    normals: file.array([0, 0, 127, 0, 0, 127, 0, 0, 127], { bits: 8, deltas: true }),
    colors: file.array([255, 0, 0, 0, 255, 0, 0, 0, 255], { bits: 8 }),
    uvs: file.array([0, 0, 1, 0, 0, 1], { size: 2 }),
  })
  const submeshes = [
    [file.strips([0, 1, 2]), appearance],
    [file.strips(), appearance],
  ]
  const skinned = file.mesh({ buffer, submeshes, skeleton: file.group({}, [bone]), bones: [[bone, 0, 2, 3]] })
  const morphing = file.mesh({
    targets: [[buffer, 0.5]],
    tracks: [
      file.track('morphWeights', [
        [0, 0],
        [500, 1],
      ]),
    ],
  })
  const camera = file.camera({ at: [0, 0, 5], tracks: [fade] })
  file.world([skinned, morphing, camera, file.light({}, { mode: 131 })], camera)
  return file
}

/** A row of skinned, animated ribbons of about 27 KB each, for measuring how loading scales. */
export function ribbons(count: number) {
  const file = new M3gWriter()
  const controller = file.controller()
  const ribbon = (index: number) => {
    const bones: number[][] = []
    for (let i = 0; i < 10; i++) {
      const keys = Array.from({ length: 60 }, (_, key) => [key * 33, 0, 0, Math.sin(key + i + index) / 4, 1])
      const tracks = [file.track('orientation', keys, { controller, interpolation: 'slerp' })]
      bones.push([file.group({ at: [0, -100, 0], tracks }, i ? [bones[i - 1][0]] : []), i * 200, 200, 1])
    }
    const points = Array.from({ length: 2000 }, (_, i) => [(i % 2) * 20, i >> 1, index]).flat()
    const buffer = file.buffer({ positions: file.array(points) })
    const submeshes = [[file.strips(0, [2000]), file.appearance()]]
    return file.mesh({ at: [index * 30, 0, 0], buffer, submeshes, skeleton: bones[9][0], bones })
  }
  file.world(Array.from({ length: count }, (_, index) => ribbon(index)))
  return file
}
