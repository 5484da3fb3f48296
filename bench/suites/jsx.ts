import { checkAgainstThree, CHECKED_COUNT } from '../agreement'
import { sinewCast } from '../casts'
import { jsxCast } from '../jsx-cast'
import { race, type Result } from '../measure'
import { garbageOf } from '../memory'
import type { Subject } from '../subject'

/** `<Skeleton>` elements in production React, against the same characters spawned by hand. */
export async function jsx(subject: Subject): Promise<Result[]> {
  const checked = await jsxCast(subject, CHECKED_COUNT)
  checkAgainstThree(subject, () => checked)
  const mounted = await jsxCast(subject, 1000)
  const ms = race({ jsx: mounted.frame, imperative: sinewCast(subject, 1000).frame })
  return [
    { name: '1,000 characters as JSX', value: ms.jsx, unit: 'ms', bar: 'Sinew characters, as JSX' },
    {
      name: '1,000 characters as JSX, time against imperative',
      value: ms.jsx / ms.imperative,
      unit: 'x',
      target: 1.3,
      most: true,
    },
    {
      name: 'Garbage a frame, for each JSX character',
      value: garbageOf(mounted.frame) / 1000,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}
