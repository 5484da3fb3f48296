import { addAfterEffect, addEffect, useThree } from '@react-three/fiber'
import { useEffect } from 'react'

const METER_STYLE =
  'position:absolute;top:16px;left:16px;padding:8px 14px;border-radius:8px;background:#1d2233dd;color:white;font:14px/1.5 monospace;white-space:pre'

/** Shows over the canvas how long the CPU spends on a frame, animating and drawing, and the draw calls. */
export function Meter(): null {
  const renderer = useThree((state) => state.gl)
  useEffect(() => {
    const panel = document.createElement('output')
    panel.style.cssText = METER_STYLE
    renderer.domElement.after(panel)
    const recent: number[] = []
    let began = 0
    const stopBefore = addEffect(() => void (began = performance.now()))
    const stopAfter = addAfterEffect(() => {
      if (recent.push(performance.now() - began) > 31) recent.shift()
      const median = [...recent].sort((a, b) => a - b)[recent.length >> 1]
      const { calls, drawCalls = calls } = renderer.info.render as { calls: number; drawCalls?: number }
      panel.textContent = `CPU time    ${median.toFixed(1)} ms\nDraw calls  ${drawCalls}`
    })
    return () => {
      stopBefore()
      stopAfter()
      panel.remove()
    }
  }, [renderer])
  return null
}
