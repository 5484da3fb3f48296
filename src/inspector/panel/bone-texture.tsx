import { useMemo, useRef, useState, type ReactElement } from 'react'
import { heap } from '../../kernel/heap'
import type { Character } from '../../three/character/character'
import type { Palette } from '../../three/meshes/palette'
import { useEachFrame, useWatched } from '../frames'
import { useInspector } from '../state'

/** A matrix takes one texel for each column. */
const TEXELS = 4

/** x, y and z as red, green and blue. 0 is grey, and any size fits, however the model is measured. */
function paint({ data }: ImageData, { address, skin }: Palette): void {
  const { f32 } = heap
  for (let i = 0; i < skin.joints.length * TEXELS * 4; i++) {
    const value = f32[address + i]
    data[i] = i % 4 === 3 ? 255 : 128 + (127 * value) / (0.5 + Math.abs(value))
  }
}

function PalettePicture({ character, palette }: { character: Character; palette: Palette }): ReactElement {
  const { joints } = palette.skin
  const side = palette.boneTexture?.image.width ?? TEXELS
  const rows = Math.ceil((joints.length * TEXELS) / side)
  const canvas = useRef<HTMLCanvasElement>(null)
  const drawn = useMemo(
    () => ({ palette, version: -1, image: undefined as ImageData | undefined }),
    [palette],
  )
  useEachFrame(() => {
    const { renderer } = character
    // The app may have taken the mesh off, and its memory with it, since the last render.
    if (!renderer.palettes.includes(palette)) return
    renderer.poseFully()
    if (drawn.version === renderer.version) return
    drawn.version = renderer.version
    const context = canvas.current!.getContext('2d')
    if (!context) return
    paint((drawn.image ??= context.createImageData(side, rows)), palette)
    context.putImageData(drawn.image, 0, 0)
  })

  const bone = useInspector('bone')
  const texel = bone < 0 ? -1 : joints.indexOf(bone) * TEXELS
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`
  return (
    <>
      <div className="sinew-texture">
        <canvas ref={canvas} width={side} height={rows} role="img" aria-label="The bone texture" />
        {texel >= 0 && (
          <span
            style={{
              left: share(texel % side, side),
              top: share(Math.floor(texel / side), rows),
              width: share(TEXELS, side),
              height: share(1, rows),
            }}
          />
        )}
      </div>
      <small>
        {side} × {side} RGBA floats, for {joints.length} joints
      </small>
    </>
  )
}

/** The rows of the bone texture that are in use, live. */
export function BoneTexture({ character }: { character: Character }): ReactElement {
  const palettes = useWatched(() => character.renderer.palettes)
  const [picked, setPicked] = useState(0)
  const index = picked < palettes.length ? picked : 0
  if (palettes.length === 0) return <small>It has no skinned mesh.</small>
  return (
    <>
      {palettes.length > 1 && (
        <select aria-label="Skin" value={index} onChange={({ target }) => setPicked(Number(target.value))}>
          {palettes.map((_, each) => (
            <option key={each} value={each}>
              Skin {each + 1} of {palettes.length}
            </option>
          ))}
        </select>
      )}
      <PalettePicture character={character} palette={palettes[index]} />
    </>
  )
}
