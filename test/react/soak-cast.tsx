// The models and components that the soak mounts, each made from a few small numbers.
import { use } from 'react'
import {
  Bone as ThreeBone,
  DataTexture,
  Matrix4,
  MeshStandardMaterial,
  Skeleton as ThreeSkeleton,
  SkinnedMesh,
} from 'three'
import {
  AnimationTrack,
  Attach,
  BlendSpace,
  Blink,
  Bone,
  Controller,
  Crowd,
  Layer,
  LipSync,
  LookAt,
  Outfit,
  PoseBlend,
  Reach,
  RootMotion,
  Skeleton,
  Timeline,
  Transition,
} from 'react-three-sinew'
import { toModel } from 'react-three-sinew/three'
import { VISEMES } from '../../src/core/face/visemes'
import { turn } from '../support/close'
import { skinnedBox, slide } from '../support/one-bone'
import { clipOf, groupOf, keyed, named, triangle } from '../three/scenes'

const SHAPES = [...VISEMES.map((sound) => `viseme_${sound}`), 'blink']

function limbModel(length) {
  const bones = ['hips', 'arm', 'elbow', 'hand'].map((name) =>
    named(new ThreeBone().translateY(length), name),
  )
  bones.reduce((parent, bone) => (parent.add(bone), bone))
  const map = Object.assign(new DataTexture(Uint8Array.of(255, 99, 0, 255)), { needsUpdate: true })
  const skin = named(new SkinnedMesh(skinnedBox(3), new MeshStandardMaterial({ map })), 'skin')
  skin.bind(new ThreeSkeleton(bones), new Matrix4())
  bones[3].add(triangle('face', Object.fromEntries(SHAPES.map((name) => [name, [0.1, 0, 0]]))))
  return toModel(groupOf('root', bones[0], skin))
}

export const MODELS = [1, 2, 0.01].map(limbModel)
const bend = (degrees) => keyed('elbow', 'quaternion', [...turn('x', 0), ...turn('x', degrees)], [0, 0.7])
const CLIPS = [clipOf(slide('hips', [0, 2]), bend(40)), clipOf(bend(-170)), clipOf(slide('arm', [1]))]
const DRESSING = clipOf(
  keyed('skin', 'alpha', [1, 0], [0, 1]),
  keyed('skin', 'material.map.offset', [0, 0, 1, 1], [0, 1]),
  keyed('hand', 'visible', [1, 0], [0, 0.5]),
)
const POSES = { nod: { bones: { arm: { quaternion: turn('z', 20) } } }, frame: { clip: CLIPS[0], time: 0.5 } }
const PHASES = Float32Array.from({ length: 9 }, (_, i) => i / 9)

const pick = (list, n) => list[n % list.length]
const played = (n, props) => (
  <Controller {...props}>
    <AnimationTrack clip={pick(CLIPS, n)} />
  </Controller>
)

/** What a crowd takes too. */
const TRACKS = [
  () => null,
  (n) => <AnimationTrack clip={pick(CLIPS, n)} />,
  (n) =>
    played(n, {
      weight: (n % 4) / 2,
      speed: (n % 5) - 2,
      loop: pick([true, false, 'pingpong'], n >> 2),
      fade: 0.2,
    }),
  (n) => played(n >> 3, { active: [n % 7, 1000], paused: n % 3 === 0, offset: n % 2 }),
]

const CHILDREN = [
  ...TRACKS,
  (n) => played(n, { loop: false, onEvent() {} }),
  (n) => (
    <Layer
      blend={pick(['mix', 'additive', 'sum'], n)}
      mask={pick([undefined, { from: 'elbow' }], n >> 2)}
      weight={(n % 5) / 4}
      fade={0.1}
    >
      {played(n >> 3)}
    </Layer>
  ),
  (n) => (
    <Transition to={pick(['a', 'b'], n)} duration={(n % 3) / 4} mode={pick([undefined, 'inertial'], n >> 3)}>
      {played(0, { name: 'a' })}
      {played(n >> 4, { name: 'b', loop: false })}
    </Transition>
  ),
  (n) => (
    <BlendSpace value={(n % 7) / 3}>
      {played(0, { at: 0 })}
      {played(n >> 3, { at: 1 + (n % 2) })}
    </BlendSpace>
  ),
  (n) => <PoseBlend poses={POSES} weights={{ [pick(['nod', 'frame', 'blink'], n)]: (n % 4) / 2 }} />,
  (n) => <LookAt bone="hand" target={[n % 3, n % 5, (n % 7) - 3]} weight={(n % 4) / 3} />,
  (n) => <Reach bone="hand" target={[n % 3, n % 5, 0]} />,
  (n) => <Bone name="elbow" mode={pick(['add', 'override'], n)} rotation={[n, 0, 0]} />,
  (n) => <RootMotion bone="hips" mode={pick([undefined, 'in-place'], n)} />,
  (n) => (
    <Attach bone={pick(['hand', 'arm'], n)}>
      <group>
        <AnimationTrack property="position.x" times={[0, 1]} values={[0, n % 3]} />
      </group>
    </Attach>
  ),
  (n) => <Outfit model={pick(MODELS, n)} />,
  () => <AnimationTrack clip={DRESSING} />,
  (n) => <Blink seed={n % 3} />,
  (n) => <LipSync cues={[{ value: pick(['aa', 'PP'], n), start: 0, end: 0.5 }]} />,
]

const NEVER = new Promise(() => {})
const Loading = () => use(NEVER)

/** Mostly a character, and now and then a crowd. Changing one number changes one thing about it. */
export function Performer({ kind, model, style, first, firstProps, second, secondProps, wait }) {
  const shared = { model: pick(MODELS, model), castShadow: style % 2 === 0 }
  const loading = wait % 9 === 0 && <Loading />
  if (kind % 5 === 0) {
    return (
      <Crowd {...shared} count={style % 9} mode={pick(['posed', 'sampled'], style >> 4)}>
        {pick(TRACKS, first)(firstProps)}
        {played(second, { offset: PHASES })}
        {loading}
      </Crowd>
    )
  }
  // Two of one kind would not be allowed for all of them.
  const other = (first + 1 + (second % (CHILDREN.length - 1))) % CHILDREN.length
  return (
    <Timeline speed={(style % 4) - 1}>
      <Skeleton {...shared} skinning={style % 3 ? 'gpu' : 'cpu'} threeBones={style % 7 === 0}>
        {pick(CHILDREN, first)(firstProps)}
        {CHILDREN[other](secondProps)}
        {loading}
      </Skeleton>
    </Timeline>
  )
}
