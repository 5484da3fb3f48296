import { AnimationMixer, LoopOnce, Object3D, Scene, type AnimationAction } from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { BlendSpace, Stage, Transition, type Clip } from 'react-three-sinew/three'
import { beforeDrawing, placeOf, type Cast } from './casts'
import { stillCrowd, type CrowdCast } from './crowd-cast'
import { CLIPS, FRAME, phaseOf, type Subject } from './subject'

/** Each character strikes once in this many frames, which is 4 s, and they take turns. */
const PERIOD = 240
const FADE = 0.25
/** Soldier.glb has no blow to strike, so its idle stands in for one, played this fast. */
const STRIKE = 'Idle'
const STRIKE_SPEED = 2.5

/** A cast with the props in its characters' hands, and a count of the events that its listeners have heard. */
export type GameCast = Cast & { props: Object3D[]; heard: { count: number } }

/** Moves every character's place between Walk and Run on to a frame. Both rivals pay for it. */
function steer(paces: Float32Array | Float64Array, frame: number): void {
  for (let i = 0; i < paces.length; i++) {
    const phase = (frame / 300 + phaseOf(i)) % 1
    paces[i] = 0.05 + 1.8 * Math.min(phase, 1 - phase)
  }
}

const handOf = ({ model }: Subject): string => model.rig.names.find((name) => name.endsWith('RightHand'))!

const gaitsOf = ({ model }: Subject): Clip[] =>
  CLIPS.map((name) => model.clip(name)).map((clip) =>
    clip.with({ markers: [0.25, 0.75].map((share) => ({ name: 'step', time: share * clip.duration })) }),
  )

function toCast(
  scene: Scene,
  animate: () => void,
  rest: Pick<GameCast, 'props' | 'heard' | 'dispose'>,
): GameCast {
  const prepare = beforeDrawing(scene)
  const frame = (): void => {
    animate()
    prepare()
  }
  return { scene, animate, frame, ...rest }
}

/** Characters as a game has them: a transition over a blend space with a live value, a one-shot, a listener, a prop. */
export function gameCast(subject: Subject, count: number): GameCast {
  const [scene, stage, paces, heard] = [new Scene(), new Stage(), new Float64Array(count), { count: 0 }]
  const props = Array.from({ length: count }, () => new Object3D())
  const onEvent = (): void => void heard.count++
  const clips = gaitsOf(subject)
  const moves = props.map((prop, i) => {
    const character = stage.spawn(subject.model)
    const points = clips.map((clip, at) => {
      return { at, controller: character.play(clip, { offset: phaseOf(i) * clip.duration, onEvent }) }
    })
    const move = new BlendSpace({ points, value: () => paces[i] })
    const strike = character.play(STRIKE, { loop: false, speed: STRIKE_SPEED, onEvent })
    character.bone(handOf(subject)).add(prop)
    character.object.position.fromArray(placeOf(i))
    scene.add(character.object)
    return new Transition({ states: { move, strike }, to: 'move', duration: FADE })
  })
  let frames = 0
  const animate = (): void => {
    for (let i = frames % PERIOD; i < count && frames > 0; i += PERIOD) moves[i].play('strike')
    steer(paces, ++frames)
    stage.animate(frames * FRAME)
  }
  return toCast(scene, animate, { props, heard, dispose: () => stage.dispose() })
}

/** The same as the instances of one crowd, with empty hands. */
export function gameCrowd(subject: Subject, count: number): CrowdCast & Pick<GameCast, 'heard'> {
  const cast = stillCrowd(subject, count, 'posed')
  const [paces, heard] = [new Float32Array(count), { count: 0 }]
  const onInstanceEvent = (): void => void heard.count++
  const points = gaitsOf(subject).map((clip, at) => {
    const offset = paces.map((_, i) => phaseOf(i) * clip.duration)
    return { at, controller: cast.crowd.play(clip, { offset, onInstanceEvent }) }
  })
  const move = new BlendSpace({ points, value: paces })
  const strike = cast.crowd.play(STRIKE, { loop: false, speed: STRIKE_SPEED, onInstanceEvent })
  const moves = new Transition({ states: { move, strike }, to: 'move', duration: FADE })
  let frames = 0
  const frame = (): void => {
    for (let i = frames % PERIOD; i < count && frames > 0; i += PERIOD) moves.play('strike', { instance: i })
    steer(paces, ++frames)
    cast.frame(frames)
  }
  return { ...cast, frame, heard }
}

/** The same job for three's mixer: the weights, the shared cycle and the fades are set by hand, as programs do. */
export function threeGameCast(subject: Subject, count: number): GameCast {
  const [scene, paces, heard] = [new Scene(), new Float64Array(count), { count: 0 }]
  const props = Array.from({ length: count }, () => new Object3D())
  const strikeClip = subject.animations.find(({ name }) => name === STRIKE)!
  const struck = new Float64Array(count).fill(-Infinity)
  const players = props.map((prop, i) => {
    const root = clone(subject.scene)
    const mixer = new AnimationMixer(root)
    const gaits = subject.clips.map((clip) => mixer.clipAction(clip).play())
    for (const gait of gaits) gait.time = phaseOf(i) * gait.getClip().duration
    const strike = mixer.clipAction(strikeClip).setLoop(LoopOnce, 1).setEffectiveTimeScale(STRIKE_SPEED)
    strike.clampWhenFinished = true
    for (const type of ['loop', 'finished'] as const) mixer.addEventListener(type, () => void heard.count++)
    root.getObjectByName(handOf(subject).replace(':', ''))!.add(prop)
    root.position.fromArray(placeOf(i))
    scene.add(root)
    return { mixer, gaits, strike }
  })
  const length = (action: AnimationAction): number => action.getClip().duration
  let frames = 0
  const animate = (): void => {
    for (let i = frames % PERIOD; i < count && frames > 0; i += PERIOD) {
      players[i].strike.reset().play()
      struck[i] = frames * FRAME
    }
    steer(paces, ++frames)
    for (let i = 0; i < count; i++) {
      const { mixer, gaits, strike } = players[i]
      const since = frames * FRAME - struck[i]
      const shown = Math.max(0, Math.min(since / FADE, 1, 1 - (since - length(strike) / STRIKE_SPEED) / FADE))
      const cycle = (1 - paces[i]) * length(gaits[0]) + paces[i] * length(gaits[1])
      for (let g = 0; g < 2; g++) {
        gaits[g].weight = (1 - shown) * (g === 0 ? 1 - paces[i] : paces[i])
        gaits[g].timeScale = length(gaits[g]) / cycle
      }
      strike.weight = shown
      if (shown === 0 && strike.isScheduled()) strike.stop()
      mixer.update(FRAME)
    }
  }
  return toCast(scene, animate, { props, heard, dispose() {} })
}
