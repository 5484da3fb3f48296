import { useEffect, useState } from 'react'
import { useStore } from 'zustand'
import type { Animator } from '../../core/animator'
import type { Controller } from '../../core/time/controller'
import { readInput, type Input } from '../../core/time/input'
import type { Track } from '../../core/track'
import { store, watchFrames, type Playback } from '../store'

type Subject = Pick<Animator<never> | Controller, 'tracks'>

const IDLE: Playback = { status: 'idle', clips: [] }
/** From least to most lively. The liveliest track speaks for all. */
const STATUSES = ['idle', 'ended', 'paused', 'playing'] as const

function liveliness({ controller, layer, clip }: Track): number {
  if (controller.influence === 0 || layer.influence === 0 || clip.isPoseWeights) return 0
  const { loop, speed, clipTime, duration, paused, clock } = controller
  if (loop === false && clipTime === (speed < 0 ? 0 : duration)) return 1
  return paused || speed === 0 || clock.isPaused ? 2 : 3
}

/** Publishes a subject's playback when it differs from the last time, and allocates nothing when it doesn't. */
function publish(key: object, tracks: readonly Track[]): void {
  const { playback } = store.getState()
  const before = playback.get(key) ?? IDLE
  let most = 0
  let count = 0
  let same = true
  for (let i = 0; i < tracks.length; i++) {
    const level = liveliness(tracks[i])
    most = Math.max(most, level)
    if (level > 0 && before.clips[count++] !== tracks[i].clip.name) same = false
  }
  if (same && count === before.clips.length && STATUSES[most] === before.status) return
  const clips = tracks.filter(liveliness).map((track) => track.clip.name)
  store.setState({ playback: new Map(playback).set(key, { status: STATUSES[most], clips }) })
}

const NO_TRACKS: Track[] = []

/**
 * What a character or a controller is playing. It renders when that changes and never for time passing, and it
 * works outside the canvas too.
 *
 * @example
 * const hero = useRef<Character>(null)
 * const { status, clips } = usePlayback(hero)
 */
export function usePlayback(subject: Input<Subject> | null | undefined): Playback {
  const [key] = useState(() => ({}))
  useEffect(() => {
    const watch = (): void => publish(key, (subject && readInput(subject))?.tracks ?? NO_TRACKS)
    const stopWatching = watchFrames(watch)
    watch()
    // When the last character goes, so do the frames.
    const unsubscribe = store.subscribe(
      (now, before) => now.characters.length < before.characters.length && watch(),
    )
    return () => {
      stopWatching()
      unsubscribe()
    }
  }, [key, subject])
  useEffect(
    () => () =>
      store.setState(({ playback }) => ({
        playback: new Map([...playback].filter(([each]) => each !== key)),
      })),
    [key],
  )
  return useStore(store, ({ playback }) => playback.get(key) ?? IDLE)
}
