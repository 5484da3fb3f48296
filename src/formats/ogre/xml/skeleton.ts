import type { XmlElement } from '@rgrove/parse-xml'
import { checkLimit, MAX_BONES } from '../../../core/limits'
import type { Transform } from '../../transform'
import type { OgreBone, OgreSkeleton } from '../ogre-data'
import { child, children, type XmlReader } from './xml-reader'

function readRotation(xml: XmlReader, rotation: XmlElement): number[] {
  const half = xml.number(rotation, 'angle') / 2
  const axis = xml.vector(xml.need(rotation, 'axis'))
  return [...axis.map((value) => value * Math.sin(half)), Math.cos(half)]
}

function readScale(xml: XmlReader, scale: XmlElement): number[] {
  if (!('factor' in scale.attributes)) return xml.vector(scale, 1)
  const factor = xml.number(scale, 'factor')
  return [factor, factor, factor]
}

/** Bones and keys hold the same three parts under different names. */
function readTransform(xml: XmlReader, parent: XmlElement, move: string, turn: string): Transform {
  const [position, rotation, scale] = [move, turn, 'scale'].map((name) => child(parent, name))
  return {
    position: position ? xml.vector(position) : [0, 0, 0],
    quaternion: rotation ? readRotation(xml, rotation) : [0, 0, 0, 1],
    scale: scale ? readScale(xml, scale) : [1, 1, 1],
  }
}

export function readXmlSkeleton(xml: XmlReader): OgreSkeleton {
  const elements = children(xml.root, 'bones', 'bone')
  checkLimit(`The number of bones in "${xml.file}"`, elements.length, MAX_BONES)
  const bones = elements.map((bone): OgreBone => ({
    name: xml.text(bone, 'name'),
    handle: xml.index(bone, 'id'),
    ...readTransform(xml, bone, 'position', 'rotation'),
  }))
  const byName = new Map(bones.map((bone) => [bone.name, bone]))
  const boneOf = (element: XmlElement, attribute: string): OgreBone => {
    const name = xml.text(element, attribute)
    const bone = byName.get(name)
    if (!bone) throw xml.corrupt(element, `names the bone "${name}", which the skeleton lacks`)
    return bone
  }
  for (const link of children(xml.root, 'bonehierarchy', 'boneparent')) {
    boneOf(link, 'bone').parent = boneOf(link, 'parent').handle
  }

  const animations = xml.animations((track, keys) => ({
    handle: boneOf(track, 'bone').handle,
    keys: keys.map((key) => ({
      time: xml.number(key, 'time'),
      ...readTransform(xml, key, 'translate', 'rotate'),
    })),
  }))
  const links = children(xml.root, 'animationlinks', 'animationlink').map((link) => ({
    name: xml.text(link, 'skeletonName'),
    factor: xml.number(link, 'scale', 1),
  }))
  return { kind: 'skeleton', file: xml.file, bones, animations, links }
}
