import { useFrame } from '@react-three/fiber'
import { useMemo, useRef, type ReactElement } from 'react'
import {
  AnimationTrack,
  BlendSpace,
  Controller,
  Crowd,
  RootMotion,
  Transition,
  useStage,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { fall } from './fall'
import { field } from '../../parts/field'
import { travelling } from '../../parts/travelling'

type State = 'move' | 'strike' | 'fall'

const walk = travelling('Walk', 2)
const run = travelling('Run', 2)
const topple = fall()

/** How far ahead a fist lands, and how near to that place somebody has to be. */
const ARM = 0.8
const HIT_RADIUS = 0.8

/** Everybody walks or runs round a circle, looks ahead once a second, and punches whoever is in the way. */
export function Brawl({ count }: { count: number }): ReactElement {
  const { matrices, colors, phases } = useMemo(() => field(count), [count])
  const paces = useMemo(() => new Float32Array(count), [count])
  const moves = useRef<Transition<State>>(null)

  /** Somebody who is on their feet in front of this instance, or -1. */
  function opponentOf(instance: number): number {
    const x = matrices[16 * instance + 12] + ARM * matrices[16 * instance + 8]
    const z = matrices[16 * instance + 14] + ARM * matrices[16 * instance + 10]
    for (let other = 0; other < count; other++) {
      const distance = Math.hypot(matrices[16 * other + 12] - x, matrices[16 * other + 14] - z)
      if (other !== instance && distance < HIT_RADIUS && moves.current!.stateOf(other) !== 'fall')
        return other
    }
    return -1
  }

  const stage = useStage()
  useFrame((_, delta) => {
    const now = stage.time
    for (let instance = 0; instance < count; instance++) {
      const phase = phases[instance]
      paces[instance] = 0.5 + Math.sin(0.5 * now + phase)
      const looksRound = Math.floor(now + phase) > Math.floor(now - delta + phase)
      if (looksRound && moves.current!.stateOf(instance) === 'move' && opponentOf(instance) >= 0)
        moves.current!.play('strike', { instance })
    }
  })

  return (
    <Crowd model={mannequin()} count={count} matrices={matrices} colors={colors} castShadow>
      <Transition<State> ref={moves} to="move" duration={0.15} pairs={[{ from: 'fall', duration: 0.7 }]}>
        <BlendSpace name="move" value={paces}>
          <Controller at={0}>
            <AnimationTrack clip={walk} />
          </Controller>
          <Controller at={1}>
            <AnimationTrack clip={run} />
          </Controller>
        </BlendSpace>
        <Controller
          name="strike"
          loop={false}
          onInstanceEvent={({ name, instance }) => {
            const opponent = name === 'hit' ? opponentOf(instance) : -1
            if (opponent >= 0) moves.current!.play('fall', { instance: opponent })
          }}
        >
          <AnimationTrack clip="Punch" markers={[{ name: 'hit', time: 0.3 }]} />
        </Controller>
        <Controller name="fall" loop={false}>
          <AnimationTrack clip={topple} />
        </Controller>
      </Transition>
      <RootMotion />
    </Crowd>
  )
}
