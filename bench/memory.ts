import { getHeapStatistics } from 'node:v8'
import { kernelInfo } from 'react-three-sinew/three'
import { median, type Work } from './measure'

/** The JavaScript heap, array buffers and the kernel's memory in use, after collecting garbage. */
export function bytesHeld(): number {
  for (let i = 0; i < 3; i++) globalThis.gc?.()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers + kernelInfo().bytesInUse
}

/** The bytes that one warm frame leaves on the heap. */
export function garbageOf(work: Work): number {
  const FRAMES = 20
  let frame = 1e6
  const grown = (frames: number): number => {
    const before = getHeapStatistics().used_heap_size
    for (let i = 0; i < frames; i++) work(++frame)
    return getHeapStatistics().used_heap_size - before
  }
  // A window in which the collector ran shrinks the heap, and says nothing.
  const windows = (frames: number): number[] =>
    Array.from({ length: 9 }, () => grown(frames)).filter((bytes) => bytes >= 0)
  return Math.max(0, (median(windows(FRAMES)) - median(windows(0))) / FRAMES)
}
