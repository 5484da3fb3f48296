import type { ThreeEvent } from '@react-three/fiber'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { Skeleton } from '../../src/index'
import { column } from './scenes/column'
import { mount, SIDE } from './scenes/mount'
import { Still } from './scenes/stock'

test.each(['gpu', 'cpu'] as const)(
  'real clicks hit the posed mesh and miss its rest pose (%s)',
  async (skinning) => {
    const view = await mount()
    const points: Vector3[] = []
    const onClick = (event: ThreeEvent<MouseEvent>) => points.push(event.point)
    const onPointerMissed = vi.fn()
    const model = column(4)
    const show = (time: number) =>
      view.picture(
        <Skeleton {...{ model, skinning, onClick, onPointerMissed }}>
          <Still clip="Bend" time={time} />
        </Skeleton>,
      )
    /** Clicks where a point is seen, and says whether anything is drawn there. */
    async function click(picture: ImageData, point: Vector3) {
      const seen = point.clone().project(view.camera)
      const [x, y] = [1 + seen.x, 1 - seen.y].map((share) => Math.round((share * SIDE) / 2))
      await userEvent.click(view.canvas, { position: { x, y } })
      return picture.data[(y * SIDE + x) * 4] < 255
    }

    // The clip carries the foot of the tube from the origin to x = -0.9, and leans it back to the right.
    const [rest, posed] = [new Vector3(0, 0.3, 0), new Vector3(-0.8, 0.3, 0)]
    const upright = await show(0)
    expect([await click(upright, rest), points.length]).toEqual([true, 1])
    const bent = await show(1)
    expect([await click(bent, rest), points.length]).toEqual([false, 1])
    expect(onPointerMissed).toHaveBeenCalledTimes(1)
    expect([await click(bent, posed), points.length]).toEqual([true, 2])
    expect(points[1].distanceTo(posed)).toBeLessThan(0.5)
  },
)
