import type { ReactElement } from 'react'
import type { BlendEvaluator } from '../../core/motion/blend-space/blend-evaluator'
import type { CheckedPoint } from '../../core/motion/blend-space/blend-space-options'
import { SHOWN } from '../../core/motion/blend-space/blend-state'
import type { TransitionEvaluator } from '../../core/motion/transition/transition-evaluator'
import type { Controller } from '../../core/time/controller'
import { useWatched } from '../frames'
import { isBlendSpace, isTransition, stateNameOf, type Branch } from '../mix-tree'
import { nameOf } from '../playhead'
import { useInspector, useSetInspector } from '../state'
import { influenceOf, type Subject } from '../subject'
import { LiveNumber } from './live-number'
import { WeightRow } from './weight-row'

/** Where a clip lies in its blend space, if it is in one. */
const pointOf = ({ group, place }: Controller): CheckedPoint | undefined =>
  isBlendSpace(group) ? group.points[place] : undefined

function describePoint({ point, isPlanar }: CheckedPoint): string {
  return point
    .slice(0, isPlanar ? 2 : 1)
    .map((value) => +value.toFixed(2))
    .join(', ')
}

function ControllerRow({ controller, subject }: { controller: Controller; subject: Subject }): ReactElement {
  const set = useSetInspector()
  const isPicked = useInspector('controller') === controller
  const name = useWatched(() => stateNameOf(controller) ?? controller.name) ?? nameOf(controller)
  const point = useWatched(() => pointOf(controller))
  return (
    <WeightRow weighted={controller} name={name} read={() => influenceOf(controller, subject)}>
      <button
        type="button"
        className="sinew-label sinew-controller"
        title="Show it on the timeline"
        aria-pressed={isPicked}
        onClick={() => set({ controller: isPicked ? undefined : controller })}
      >
        {name} {point && <small>at {describePoint(point)}</small>}
      </button>
    </WeightRow>
  )
}

function TransitionHeading({
  transition,
  subject,
}: {
  transition: TransitionEvaluator
  subject: Subject
}): ReactElement {
  const state = useWatched(() => transition.stateOf(subject.instance).name)
  return (
    <div className="sinew-row sinew-group">
      <small>Transition, in state</small>
      <span className="sinew-label" title="State">
        {state ?? <small>none</small>}
      </span>
    </div>
  )
}

function BlendHeading({
  blend,
  subject: { instance },
}: {
  blend: BlendEvaluator
  subject: Subject
}): ReactElement {
  const read = (axis: number): number =>
    blend.state.numbersOf(instance)[blend.state.addressOf(instance) + SHOWN + axis]
  return (
    <div className="sinew-row sinew-group">
      <span className="sinew-label">
        {stateNameOf(blend)} <small>Blend space, at</small>
      </span>
      {(blend.points[0]?.isPlanar ? ['Blend x', 'Blend y'] : ['Blend value']).map((label, axis) => (
        <LiveNumber key={label} label={label} read={() => read(axis)} />
      ))}
    </div>
  )
}

const keyOf = ({ mixed, members }: Branch): string =>
  'serial' in mixed ? String(mixed.serial) : `group of ${keyOf(members[0])}`

/** Controllers, under the transitions and blend spaces that steer them. */
export function Branches({ branches, subject }: { branches: Branch[]; subject: Subject }): ReactElement[] {
  return branches.map((branch) => {
    const { mixed, members } = branch
    if ('serial' in mixed) return <ControllerRow key={keyOf(branch)} controller={mixed} subject={subject} />
    return (
      <div key={keyOf(branch)}>
        {isTransition(mixed) ? (
          <TransitionHeading transition={mixed} subject={subject} />
        ) : (
          <BlendHeading blend={mixed} subject={subject} />
        )}
        <div className="sinew-members">
          <Branches branches={members} subject={subject} />
        </div>
      </div>
    )
  })
}
