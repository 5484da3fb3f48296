import type { MaterialData, TextureData } from '../../model-data'
import { toLinear } from '../../srgb'
import { heading, type Layers, type Library } from './library'

/** What a script says of one material, before its texture is fetched. */
export interface Surface {
  material: MaterialData
  vertexColors: boolean
  texture?: Omit<TextureData, 'image'> & { alias: string }
}

type Settings = Map<string, string[]>

/** The second word and the rest of each line that starts with `keyword`, as in `set $colour "1 0 0"`. */
function pairs(layers: Layers, keyword: string): Map<string, string> {
  const lines = layers.flatMap(({ body = [] }) => body.filter(({ words }) => words[0] === keyword))
  return new Map(lines.map(({ words }) => [words[1], words.slice(2).join(' ')]))
}

/** A block's lines by their first word, with the variables of the blocks around it filled in. */
function settingsOf(layers: Layers, around: Layers): Settings {
  const variables = pairs([...around, ...layers], 'set')
  const fill = (word: string): string[] => variables.get(word)?.split(/\s+/, 8) ?? [word]
  const lines = layers.flatMap(({ body = [] }) => body)
  return new Map(lines.map(({ words }) => [words[0], words.slice(1, 9).flatMap(fill)]))
}

function numbers(words: string[] = []): number[] {
  return words.map((word) => Math.fround(parseFloat(word))).filter(Number.isFinite)
}

/** Ogre's fixed pipeline writes colours to the screen as they are, which makes them sRGB. */
function color(words: string[] | undefined): number[] | undefined {
  const values = numbers(words)
  return values.length >= 3 ? values.slice(0, 3).map(toLinear) : undefined
}

function blending(words: string[] = []): MaterialData['blending'] {
  const factors = words.join(' ')
  if (/^(add|colour_blend|(one|src_alpha) one|src_colour one_minus_src_colour)$/.test(factors)) return 'add'
  if (/^(modulate|dest_colour zero|zero src_colour)$/.test(factors)) return 'multiply'
  if (factors === 'dest_colour src_colour') return 'multiply2x'
  return /^(|replace|one zero)$/.test(factors) ? 'opaque' : 'alpha'
}

function fromPass(name: string, pass: Settings): Surface {
  const isOff = (setting: string): boolean => /^(off|false|no)$/.test(pass.get(setting)?.[0] ?? '')
  const unlit = isOff('lighting')
  const material: MaterialData = {
    name,
    unlit,
    blending: blending(pass.get('scene_blend')),
    depthWrite: !isOff('depth_write'),
    depthTest: !isOff('depth_check'),
  }
  const culling = pass.get('cull_hardware')?.[0]
  material.side = culling === 'none' ? 'double' : culling === 'anticlockwise' ? 'back' : 'front'
  const [comparison = '', threshold] = pass.get('alpha_rejection') ?? []
  if (comparison.startsWith('greater')) {
    material.alphaTest = ((Number(threshold) || 0) + (comparison === 'greater' ? 0.5 : 0)) / 255
  }
  // With lighting off, Ogre ignores the pass's colours and shows those of the vertices.
  if (unlit) return { material, vertexColors: true }

  const specular = numbers(pass.get('specular'))
  material.color = color(pass.get('diffuse'))
  material.emissive = color(pass.get('emissive') ?? pass.get('self_illumination'))
  material.specular = color(pass.get('specular')) ?? [0, 0, 0]
  if (specular.length > 3) material.shininess = specular[specular.length - 1]
  if (material.blending !== 'opaque') material.opacity = numbers(pass.get('diffuse'))[3]
  return { material, vertexColors: pass.get('diffuse')?.[0] === 'vertexcolour' }
}

function fromUnit(unit: Layers, around: Layers): Surface['texture'] {
  const settings = settingsOf(unit, around)
  const alias = settings.get('texture_alias')?.[0] ?? heading(unit[0]).name
  const isColor = (settings.get('env_map')?.[0] ?? 'off') === 'off' && !settings.has('content_type')
  if (!isColor || /normal|bump|specular|shadow/i.test(alias)) return undefined
  // A texture's options follow its name, which a variable may have split at its spaces.
  const words = settings.get('texture') ?? []
  const last = words.findIndex((word) => /\.\w+$/.test(word))
  const own = words.slice(0, Math.max(0, last) + 1).join(' ')
  const [u = 'wrap', v = u] = settings.get('tex_address_mode') ?? []
  const wrap = (mode: string): 'repeat' | 'mirror' | 'clamp' =>
    mode === 'mirror' ? mode : mode === 'clamp' || mode === 'border' ? 'clamp' : 'repeat'
  const filters = settings.get('filtering') ?? []
  return {
    name: pairs(around, 'set_texture_alias').get(alias) ?? own,
    alias,
    wrap: [wrap(u), wrap(v)],
    nearest: /^(none|point)$/.test(filters[1] ?? filters[0]),
  }
}

/** Takes the first technique that needs no shader, if there is one: its first pass and its colour texture. */
export function toSurface(name: string, material: Layers, library: Library): Surface {
  const techniques = library.inside(material, 'technique')
  const isFixed = (technique: Layers): boolean =>
    !settingsOf(technique, []).has('scheme') &&
    !library.inside(technique, 'pass').some((pass) => settingsOf(pass, []).has('fragment_program_ref'))
  const technique = techniques.find(isFixed) ?? techniques[0] ?? []
  const around = [...material, ...technique]
  const passes = library.inside(technique, 'pass')
  const textures = passes
    .flatMap((pass) =>
      library.inside(pass, 'texture_unit').map((unit) => fromUnit(unit, [...around, ...pass])),
    )
    .filter((texture) => texture !== undefined)
  const texture =
    textures.find(({ alias }) => /diffuse|albedo|decal/i.test(alias)) ?? textures.find(({ name }) => name)
  return { ...fromPass(name, settingsOf(passes[0] ?? [], around)), texture: texture ?? textures[0] }
}
