import type { model as war3 } from 'war3-model'
import { remember } from '../../core/remember'
import { resolveTexture } from '../lost-texture'
import type { ReadContext, TextureData } from '../model-data'

export const TEAM_COLOR = 1
export const TEAM_GLOW = 2
const GLOW_SIDE = 32

/** A soft white spot on black, which stands in for the game's own glow texture. */
function drawGlow(): TextureData['image'] {
  const pixels = new Uint8Array(GLOW_SIDE * GLOW_SIDE * 4).fill(255)
  const fromMiddle = (texel: number): number => (2 * texel + 1) / GLOW_SIDE - 1
  for (let i = 0; i < GLOW_SIDE * GLOW_SIDE; i++) {
    const distance = Math.hypot(fromMiddle(i % GLOW_SIDE), fromMiddle(Math.floor(i / GLOW_SIDE)))
    pixels.fill(215 * Math.max(0, 1 - distance / 0.8), i * 4, i * 4 + 3)
  }
  return { width: GLOW_SIDE, height: GLOW_SIDE, pixels }
}

async function loadImage(path: string, context: ReadContext): Promise<TextureData['image'] | undefined> {
  // Reforged models name the artist's .tif, and the game ships it as .dds.
  const shipped = path.replace(/\.tif$/i, '.dds')
  const bytes = await resolveTexture(context, path, [...new Set([shipped, path])])
  return bytes && { bytes }
}

/** Loads each file once, however many of the textures name it. Those with no picture are left out. */
export async function loadTextures(
  textures: Iterable<war3.Texture>,
  context: ReadContext,
): Promise<Map<war3.Texture, TextureData>> {
  const images = new Map<string, ReturnType<typeof loadImage>>()
  const loaded = new Map<war3.Texture, TextureData>()
  let glow: TextureData | undefined
  const load = async (texture: war3.Texture): Promise<void> => {
    const { ReplaceableId: id = 0, Flags: flags = 0 } = texture
    const name = String(texture.Image ?? '')
    if (id === TEAM_GLOW)
      loaded.set(texture, (glow ??= { name: 'Team glow', image: drawGlow(), wrap: ['clamp', 'clamp'] }))
    if (id === TEAM_GLOW || id === TEAM_COLOR) return
    if (!name) {
      if (id)
        context.warn(
          `"${context.name}" uses the game's replaceable texture ${id}, so those parts are drawn plain.`,
        )
      return
    }
    const image = await remember(images, name, () => loadImage(name, context))
    const wrap = (bit: number): 'repeat' | 'clamp' => (flags & bit ? 'repeat' : 'clamp')
    if (image) loaded.set(texture, { name, image, wrap: [wrap(1), wrap(2)] })
  }
  await Promise.all(Array.from(textures, load))
  return loaded
}
