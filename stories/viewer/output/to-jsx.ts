import type { BoneMap, Clip } from 'react-three-sinew'
import type { Placement } from '../framing/placement'
import type { Source } from '../loading/open-file'
import { donorOf, type Donor, type Show } from '../show'
import { areShort, attribute, indent, object, quote } from './literals'
import { FETCH_FROM, listMoved, loadCode } from './load-code'

type Pieces = (string | false | undefined)[]

const present = (pieces: Pieces): string[] => pieces.filter((piece): piece is string => !!piece)
const lines = (pieces: Pieces): string => present(pieces).join('\n')

function element(name: string, props: Pieces, children = ''): string {
  const list = present(props)
  const opening = areShort(list) ? [`<${name}`, ...list].join(' ') : `<${name}\n${indent(lines(list))}\n`
  if (children) return `${opening}>\n${indent(children)}\n</${name}>`
  return opening + (areShort(list) ? ' />' : '/>')
}

function angle(radians: number): string {
  const sign = radians < 0 ? '-' : ''
  return Math.abs(radians) === Math.PI ? `${sign}Math.PI` : `${sign}Math.PI / 2`
}

function clipProp(body: Source, donor: Donor | undefined, clip: Clip): string {
  const { clips } = (donor ?? body).model
  // A name finds the first clip that has it.
  const isNamed = clips.find(({ name }) => name === clip.name) === clip
  if (!donor) return isNamed ? attribute(clip.name) : `{${clips.indexOf(clip)}}`
  return `{moves.clip(${isNamed ? quote(clip.name) : clips.indexOf(clip)})}`
}

function boneMapCode({ source = {}, target = {} }: BoneMap): string {
  const side = (bones: NonNullable<BoneMap['source']>): string =>
    object(
      Object.entries(bones).map(([part, bone]) => [part, typeof bone === 'string' ? quote(bone) : `${bone}`]),
    )
  return object([
    ['source', side(source)],
    ['target', side(target)],
  ])
}

/** A module with a component that shows what the viewer does. */
export function toJsx(
  show: Show,
  { scale, position, rotation }: Placement,
  poses: Readonly<Record<string, number>>,
): string {
  const { body, clip } = show
  const donor = donorOf(show, clip)
  const sources = donor ? [body, donor] : [body]
  const origins = sources.flatMap(({ origin }) => origin ?? [])
  const hasKtx2 = origins.some((origin) => origin.hasKtx2)
  const boneMap = donor?.retarget && boneMapCode(donor.retarget)
  const weights = object(Object.entries(poses).map(([name, weight]) => [name, `${weight}`]))
  const springs = body.model.springs !== undefined

  const names = present([
    clip && 'AnimationTrack',
    weights && 'PoseBlend',
    'Skeleton',
    springs && 'SpringBones',
    origins.length > 0 && 'useModel',
    boneMap && 'type BoneMap',
  ])
  const imports = lines([
    hasKtx2 && 'import { useThree } from "@react-three/fiber"',
    `import { ${names.join(', ')} } from "react-three-sinew"`,
    origins.length < sources.length && 'import { mannequin } from "react-three-sinew/mannequin"',
    hasKtx2 && 'import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js"',
  ])
  const retarget = boneMap ? 'retarget={bones}' : donor?.retarget === false && 'retarget={false}'
  const skeleton = element(
    'Skeleton',
    [
      'model={model}',
      scale !== 1 && `scale={${scale}}`,
      position.some(Boolean) && `position={[${position.join(', ')}]}`,
      ...rotation.map((radians, axis) => radians !== 0 && `rotation-${'xyz'[axis]}={${angle(radians)}}`),
      'castShadow',
    ],
    lines([
      clip && element('AnimationTrack', [`clip=${clipProp(body, donor, clip)}`, retarget]),
      weights && element('PoseBlend', [`weights={${weights}}`]),
      springs && '<SpringBones />',
    ]),
  )
  const statements = lines([
    hasKtx2 && 'const gl = useThree((state) => state.gl)',
    `const model = ${loadCode(body)}`,
    donor && `const moves = ${loadCode(donor)}`,
    `return (\n${indent(skeleton)}\n)`,
  ])
  const blocks = present([
    imports,
    hasKtx2 && 'const ktx2 = new KTX2Loader()',
    boneMap && `const bones: BoneMap = ${boneMap}`,
    `export function Hero() {\n${indent(statements)}\n}`,
    origins.some((origin) => listMoved(origin).length > 0) && FETCH_FROM,
  ])
  return `${blocks.join('\n\n')}\n`
}
