import type { ReactElement } from 'react'
import { Brawl } from './brawl'
import { Studio } from '../../parts/studio'

interface Props {
  count?: number
}

/** One transition, with a state for each member. They walk, run, strike and fall by themselves, and root motion moves them. */
export default function EachByItself({ count = 30 }: Props): ReactElement {
  return (
    <Studio from={[4, 8, 14]} at={[1.8, 0, 0]} reach={10} aspect={1.2}>
      <Brawl count={count} />
    </Studio>
  )
}
