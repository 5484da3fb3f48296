// An offset is measured from poses at several times of its transition's clock. What runs on a clock that does not
// follow from that one stands still for them, at the time that its own clock had then.
import type { Layer } from '../blending/layer'
import type { Clock } from '../time/clock'
import type { Controller } from '../time/controller'
import { evaluated, Moment } from '../time/moment'
import { Instant, type Recorded } from './records'
import type { Roster } from './roster'

const probe = /* @__PURE__ */ new Moment()

function follows(clock: Clock, leader: Clock): boolean {
  const [first, second] = [0, 1].map((time) => {
    probe.clock = leader
    probe.time = probe.within = time
    clock.locate(probe)
    return evaluated.time
  })
  return first !== second
}

/** The layers, and the controllers in no group, that stand still while an offset is measured on the clock `leader`. */
export const listStill = (roster: Roster, leader: Clock): [name: string, Recorded, Clock][] =>
  [...roster].flatMap(([name, recorded]) => {
    const { fader, group } = recorded.subject as (Layer | Controller) & { group?: object }
    const isAlone = recorded.kind === 'layer' || (recorded.kind === 'controller' && !group)
    return isAlone && !follows(fader.clock, leader) ? [[name, recorded, fader.clock]] : []
  })

/** A time that one clock has had. */
export class Earlier extends Instant {
  readonly #time: number

  constructor(time: number) {
    super(0)
    this.#time = time
  }

  override on(): number {
    return this.#time
  }
}
