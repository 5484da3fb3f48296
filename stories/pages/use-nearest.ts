import { useEffect, useState, type RefObject } from 'react'

/** Scrolling past a story must not start its canvas. */
const SETTLING_MILLISECONDS = 150

/**
 * Which of the `.story-frame`s in `parent` is nearest the middle of the window once scrolling has stopped, and a way
 * to pick another. It is -1 while none is in view: nothing holds back a canvas that isn't shown, so it would queue
 * frames faster than a slow GPU draws them.
 */
export function useNearest(parent: RefObject<HTMLElement | null>): [number, (index: number) => void] {
  const [nearest, setNearest] = useState(-1)
  useEffect(() => {
    function choose(): void {
      const middle = innerHeight / 2
      const distances = [...parent.current!.querySelectorAll('.story-frame')].map((frame) => {
        const { top, bottom } = frame.getBoundingClientRect()
        return Math.max(top - middle, middle - bottom)
      })
      const least = Math.min(...distances)
      setNearest(least < middle ? distances.indexOf(least) : -1)
    }
    let timer = window.setTimeout(choose, SETTLING_MILLISECONDS)
    function chooseSoon(): void {
      clearTimeout(timer)
      timer = window.setTimeout(choose, SETTLING_MILLISECONDS)
    }
    const listening = new AbortController()
    for (const type of ['scroll', 'resize']) addEventListener(type, chooseSoon, listening)
    return () => {
      clearTimeout(timer)
      listening.abort()
    }
  }, [parent])
  return [nearest, setNearest]
}
