import {
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from 'react'
import type { Rig } from '../../core/rig/rig'
import { boneName, boneRows, type BoneRow } from '../bone-rows'

const ROW_HEIGHT = 20
const PAGE = 8
const INDENT = 10
/** Deeper levels share the last indent, so that a long chain stays readable. */
const MOST_INDENTS = 14

interface BoneTreeProps {
  rig: Rig
  /** The other nodes are set apart. */
  joints: ReadonlySet<number>
  search: string
  /** -1 for none. */
  selected: number
  onSelect(bone: number): void
}

/** An ARIA tree that keeps the focus itself, so that only the rows in view need to exist. */
export function BoneTree({ rig, joints, search, selected, onSelect }: BoneTreeProps): ReactElement {
  const id = useId()
  const box = useRef<HTMLDivElement>(null)
  const [folds, setFolds] = useState({ rig, collapsed: new Set<number>() })
  const [top, setTop] = useState(0)
  if (folds.rig !== rig) setFolds({ rig, collapsed: new Set() })
  const rows = useMemo(() => boneRows(rig, folds.collapsed, search), [rig, folds, search])
  const at = rows.findIndex((row) => row.bone === selected)

  useLayoutEffect(() => {
    if (at < 0) return
    const { scrollTop } = box.current!
    box.current!.scrollTop = Math.min(Math.max(scrollTop, (at + 1 - PAGE) * ROW_HEIGHT), at * ROW_HEIGHT)
  }, [at])

  const toggle = ({ bone, expanded }: BoneRow): void => {
    const collapsed = new Set(folds.collapsed)
    if (expanded) collapsed.add(bone)
    else collapsed.delete(bone)
    setFolds({ rig, collapsed })
  }
  const goTo = (index: number): void =>
    onSelect(rows[Math.min(Math.max(index, 0), rows.length - 1)]?.bone ?? -1)
  const onKeyDown = (event: KeyboardEvent): void => {
    const row: BoneRow | undefined = rows[at]
    const keys: Record<string, (() => void) | undefined> = {
      ArrowDown: () => goTo(at + 1),
      ArrowUp: () => goTo(at - 1),
      PageDown: () => goTo(at + PAGE),
      PageUp: () => goTo(at - PAGE),
      Home: () => goTo(0),
      End: () => goTo(Infinity),
      ArrowRight: () => (row?.expanded === false ? toggle(row) : (!row || row.expanded) && goTo(at + 1)),
      ArrowLeft: () => (row?.expanded ? toggle(row) : row?.level > 1 && onSelect(rig.parents[selected])),
      Escape: () => onSelect(-1),
    }
    if (!keys[event.key] || event.altKey || event.metaKey) return
    event.preventDefault()
    keys[event.key]!()
  }

  const first = Math.max(Math.min(top, rows.length - PAGE) - 2, 0)
  const inView = rows.slice(first, first + PAGE + 5).map((_, i) => first + i)
  // The row that a screen reader is on has to stay, wherever the wheel goes.
  const shown = at < 0 || inView.includes(at) ? inView : [...inView, at]
  const skipped = Math.max(Math.min(...inView.map((i) => rows[i].level)) - MOST_INDENTS / 2, 1)
  return (
    <div
      ref={box}
      role="tree"
      aria-label="Bones"
      aria-activedescendant={at < 0 ? undefined : id + selected}
      tabIndex={0}
      hidden={rows.length === 0}
      style={{ height: Math.min(rows.length, PAGE) * ROW_HEIGHT }}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div role="none" style={{ height: rows.length * ROW_HEIGHT }} />
      {shown.map((index) => {
        const row = rows[index]
        const indent = Math.min(Math.max(row.level - skipped, 0), MOST_INDENTS) * INDENT
        return (
          <div
            key={row.bone}
            id={id + row.bone}
            role="treeitem"
            aria-level={row.level}
            aria-posinset={row.place}
            aria-setsize={row.siblings}
            aria-expanded={row.expanded}
            aria-selected={index === at}
            data-joint={joints.has(row.bone)}
            style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: indent }}
            onClick={() => onSelect(index === at ? -1 : row.bone)}
          >
            <span
              className="sinew-fold"
              aria-hidden
              onClick={(event) => {
                if (row.expanded === undefined) return
                event.stopPropagation()
                toggle(row)
              }}
            />
            <span className="sinew-name" title={boneName(rig, row.bone)}>
              {boneName(rig, row.bone)}
            </span>
          </div>
        )
      })}
    </div>
  )
}
