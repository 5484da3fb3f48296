import { useEffect, useState, type RefObject } from 'react'

/** Scrolling past a story must not start its canvas. */
const SETTLING_MILLISECONDS = 150

/** Which child of `parent` is nearest the middle of the window, once scrolling has stopped; and a way to pick another. */
export function useNearest(parent: RefObject<HTMLElement | null>): [number, (index: number) => void] {
  const [nearest, setNearest] = useState(0)
  useEffect(() => {
    function choose(): void {
      const distances = [...parent.current!.children].map((child) => {
        const { top, bottom } = child.getBoundingClientRect()
        return Math.max(top - innerHeight / 2, innerHeight / 2 - bottom)
      })
      setNearest(distances.indexOf(Math.min(...distances)))
    }
    let timer: number | undefined
    function onScroll(): void {
      clearTimeout(timer)
      timer = window.setTimeout(choose, SETTLING_MILLISECONDS)
    }
    addEventListener('scroll', onScroll)
    return () => {
      clearTimeout(timer)
      removeEventListener('scroll', onScroll)
    }
  }, [parent])
  return [nearest, setNearest]
}
