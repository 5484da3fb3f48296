import { act, fireEvent, render, screen, within } from '@testing-library/react'
import { Profiler, StrictMode } from 'react'
import { Inspector } from 'react-three-sinew/inspector'
import { bonePosition, findScene, TestCanvas } from 'react-three-sinew/testing'
import { vi } from 'vitest'

export async function inspect(content, props = {}) {
  const onRender = vi.fn()
  const page = (children, shown = true) => (
    <StrictMode>
      <TestCanvas>{children}</TestCanvas>
      <Profiler id="inspector" onRender={onRender}>
        {shown && <Inspector {...props} />}
      </Profiler>
    </StrictMode>
  )
  const view = await act(async () => render(page(content)))
  const scene = await findScene()
  scene.advance(0)
  return {
    scene,
    onRender,
    x: (which = 0) => bonePosition(scene.character(which), 'root')[0],
    show: (children, shown) => act(async () => view.rerender(page(children, shown))),
  }
}

export const press = (name) => fireEvent.click(screen.getByRole('button', { name }))
export const shownWeight = (name) =>
  within(screen.getByRole('group', { name })).getByTitle('Weight').textContent
