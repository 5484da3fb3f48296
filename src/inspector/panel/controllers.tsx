import type { ReactElement } from 'react'
import { BASE_LAYER, type Layer } from '../../core/blending/layer'
import { evaluated } from '../../core/time/moment'
import { useWatched } from '../frames'
import { mixTree, type Branch } from '../mix-tree'
import { resetAll } from '../overrides'
import { plays } from '../playhead'
import { useInspector, useSetInspector } from '../state'
import { momentOf, type Subject } from '../subject'
import { counted } from '../words'
import { Branches } from './branches'
import { Section } from './section'
import { WeightRow } from './weight-row'

interface LayerRowsProps {
  layer: Layer
  name: string
  branches: Branch[]
  subject: Subject
}

function LayerRows({ layer, name, branches, subject }: LayerRowsProps): ReactElement {
  const read = (): number => {
    layer.evaluate(momentOf(subject))
    return evaluated.fade
  }
  return (
    <div>
      <WeightRow weighted={layer} name={name} read={read}>
        <small className="sinew-label">
          {name} · {layer.blend}
        </small>
      </WeightRow>
      <div className="sinew-members">
        <Branches branches={branches} subject={subject} />
      </div>
    </div>
  )
}

/** What plays, by layer, with a slider for each weight. */
export function Controllers({ subject }: { subject: Subject }): ReactElement {
  const { character } = subject
  const set = useSetInspector()
  const overrides = useInspector('overrides')
  const tracks = useWatched(() => character.tracks).filter(plays)
  const layers = mixTree(tracks)
  const base = layers[0]?.[0] === BASE_LAYER ? layers.shift()![1] : []
  return (
    <Section title="Controllers" note={new Set(tracks.map(({ controller }) => controller)).size} defaultOpen>
      <div className="sinew-scroll">
        <Branches branches={base} subject={subject} />
        {layers.map(([layer, branches], index) => (
          <LayerRows key={layer.serial} name={`Layer ${index + 1}`} {...{ layer, branches, subject }} />
        ))}
      </div>
      {tracks.length === 0 && <small>It has no tracks.</small>}
      {overrides.size > 0 && (
        <button type="button" className="sinew-reset" onClick={() => set({ overrides: resetAll(overrides) })}>
          Reset {counted(overrides.size, 'weight')}
        </button>
      )}
    </Section>
  )
}
