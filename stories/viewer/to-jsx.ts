import type { Source } from './open-file'
import type { Placement } from './placement'
import type { Show } from './show'

/** A JavaScript string. `<` is escaped so that the code is safe inside a page's script too. */
const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[<\u2028-\u202e\u2066-\u2069]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

/** JSX strings have no escapes and do decode entities, so only plain names can be written as they are. */
const attribute = (text: string): string => (/^[\w .:|-]*$/.test(text) ? `"${text}"` : `{${quote(text)}}`)

/** Only a computed `__proto__` is an ordinary key. */
const key = (name: string): string =>
  name === '__proto__' ? `[${quote(name)}]` : /^[a-z_]\w*$/i.test(name) ? name : quote(name)

function load({ path, materials = [] }: Source): string {
  if (path === undefined) return 'mannequin()'
  const url = quote(`/${path.split('/').map(encodeURIComponent).join('/')}`)
  if (materials.length === 0) return `useModel(${url})`
  return `useModel(${url}, { ogre: { materials: [${materials.map(quote).join(', ')}] } })`
}

function clipProp({ body, donor, clip }: Show): string {
  const isOwn = body.model.clips.includes(clip!)
  const { clips } = (isOwn ? body : donor!).model
  // A name finds the first clip that has it.
  const named = clips.find(({ name }) => name === clip!.name) === clip
  if (isOwn && named) return attribute(clip!.name)
  const which = named ? quote(clip!.name) : clips.indexOf(clip!)
  return isOwn ? `{${which}}` : `{moves.clip(${which})}`
}

/** A component that shows what the viewer does. */
export function toJsx(
  show: Show,
  { scale, position, zUp }: Placement,
  poses: Readonly<Record<string, number>>,
): string {
  const { body, donor, clip } = show
  const borrowed = donor && clip && !body.model.clips.includes(clip)
  const weights = Object.entries(poses).map(([name, weight]) => `${key(name)}: ${weight}`)
  const imports = [clip && 'AnimationTrack', weights.length > 0 && 'PoseBlend', 'Skeleton']
  if (body.path !== undefined || borrowed) imports.push('useModel')
  const props = [
    'model={model}',
    scale !== 1 && `scale={${scale}}`,
    position.some(Boolean) && `position={[${position.join(', ')}]}`,
    zUp && 'rotation-x={-Math.PI / 2}',
  ]
  return [
    `import { ${imports.filter(Boolean).join(', ')} } from "react-three-sinew"`,
    body.path === undefined && 'import { mannequin } from "react-three-sinew/mannequin"',
    '\nexport function Hero() {',
    `  const model = ${load(body)}`,
    borrowed && `  const moves = ${load(donor)}`,
    '  return (',
    `    <Skeleton ${props.filter(Boolean).join(' ')}>`,
    clip && `      <AnimationTrack clip=${clipProp(show)} />`,
    weights.length > 0 && `      <PoseBlend weights={{ ${weights.join(', ')} }} />`,
    '    </Skeleton>',
    '  )',
    '}\n',
  ]
    .filter(Boolean)
    .join('\n')
}
