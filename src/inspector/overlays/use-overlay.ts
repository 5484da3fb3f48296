import { useEffect, useRef } from 'react'
import type { Overlay } from './overlay'

/** Keeps an overlay in the scene. Another selection changes it, where making a new one would compile its shaders again. */
export function useOverlay(make: (() => Overlay) | false, instance: number, bone: number): void {
  const overlay = useRef<Overlay>(undefined)
  useEffect(() => {
    overlay.current = make ? make() : undefined
    return overlay.current?.show()
  }, [make])
  useEffect(() => {
    if (!overlay.current) return
    overlay.current.instance = instance
    overlay.current.select(bone)
    overlay.current.character.director.clock.edit()
  }, [make, instance, bone])
}
