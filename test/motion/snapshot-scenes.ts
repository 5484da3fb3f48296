import { playedFor, type Hero, type HeroOptions } from './twins'

/** What led up to each of the snapshots that are kept in `snapshots-v1.json`. Add to both, and change neither. */
export const SCENES: Record<string, { options?: HeroOptions; play(hero: Hero): void }> = {
  'at rest': { play: (hero) => playedFor(hero, 30) },
  'a blend, a layer and a fade under way': {
    play(hero) {
      hero.move.set({ value: 1.3, speed: 1.1 })
      playedFor(hero, 50)
      hero.move.value = 2
      hero.layer.weight = 1
      hero.moves.play('guard', { sync: true, easing: 'ease-in-out', duration: 0.4 })
      playedFor(hero, 5)
    },
  },
  'inertial changes that interrupt one another while speeds change': {
    options: { mode: 'inertial', isLive: true },
    play(hero) {
      for (const [i, state] of (['slash', 'move', 'stab', 'stab'] as const).entries()) {
        hero.refs.value.current = 0.5 + 0.4 * i
        playedFor(hero, 4)
        hero.moves.play(state, { time: i === 2 ? 0.1 : undefined })
        playedFor(hero, 2)
        hero.states.slash.speed = 1 + i / 4
      }
    },
  },
  'every setting of a controller': {
    play(hero) {
      playedFor(hero, 10)
      hero.layer.weight = 0.7
      hero.wave.set({ speed: -1, start: 0.3, loop: 'pingpong', offset: 0.1, active: [0.2, 0.71], order: 2 })
      hero.states.guard.set({ time: 0.4, fade: 0.5, weight: 0.5 })
      hero.states.jump.set({ paused: true })
      hero.states.hurt.enabled = false
      hero.moves.play('guard', { easing: (u) => u * u * u })
      playedFor(hero, 3)
    },
  },
  'a schedule, and an easing that it declares': {
    options: {
      easing: (u) => Math.sqrt(u),
      schedule: [
        { at: 0.2, to: 'jump' },
        { at: 0.5, to: 'guard' },
      ],
    },
    play: (hero) => playedFor(hero, 18),
  },
}
