import { useMemo, useState, type ReactElement } from 'react'
import { heap } from '../../kernel/heap'
import { jointsOf } from '../bone-rows'
import { useInspector, useSetInspector } from '../state'
import { isThere, positionOf, solve, type Subject } from '../subject'
import { counted, matching } from '../words'
import { BoneTree } from './bone-tree'
import { LiveNumber } from './live-number'
import { Search } from './search'
import { Section } from './section'

function coordinate(subject: Subject, bone: number, axis: number): number {
  if (!isThere(subject)) return 0
  solve(subject)
  return heap.f32[positionOf(subject, bone) + axis]
}

export function Bones({ subject }: { subject: Subject }): ReactElement {
  const set = useSetInspector()
  const bone = useInspector('bone')
  const [search, setSearch] = useState('')
  const { rig, model } = subject.character
  const joints = useMemo(() => jointsOf(model), [model])
  const others = rig.size - joints.size
  const note = counted(joints.size, 'bone') + (others > 0 ? ` · ${counted(others, 'other node')}` : '')
  const hasMatch = rig.names.some(matching(search))
  return (
    <Section title="Bones" note={note} defaultOpen>
      <Search noun="bone" text={search} hasMatch={hasMatch} onChange={setSearch} />
      <BoneTree
        rig={rig}
        joints={joints}
        search={search}
        selected={bone}
        onSelect={(bone) => set({ bone })}
      />
      {bone >= 0 && (
        <div className="sinew-row">
          <small className="sinew-name">In model space</small>
          {['x', 'y', 'z'].map((label, axis) => (
            <LiveNumber key={label} label={label} read={() => coordinate(subject, bone, axis)} />
          ))}
        </div>
      )}
    </Section>
  )
}
