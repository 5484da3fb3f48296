import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { corpusFolder } from '../scripts/corpus.js'
import { mannequinFile } from './mannequin-file'

const TRUNK = {
  hips: 'Hips',
  spine: 'Spine',
  chest: 'Spine1',
  upperChest: 'Spine2',
  neck: 'Neck',
  head: 'Head',
}
const LIMBS = {
  ...{ Shoulder: 'Shoulder', UpperArm: 'Arm', LowerArm: 'ForeArm', Hand: 'Hand' },
  ...{ UpperLeg: 'UpLeg', LowerLeg: 'Leg', Foot: 'Foot', Toes: 'ToeBase' },
}
const CHAINS = [
  ['Bobble', 'Bobble_End'],
  ['LeftCord1', 'LeftCord2', 'LeftCord_End'],
  ['RightCord1', 'RightCord2', 'RightCord_End'],
]

/** The mannequin as a VRM 1.0 file, whose bobble and cords swing. */
async function writeAvatar(): Promise<Uint8Array> {
  const glb = Buffer.from(await mannequinFile())
  const jsonEnd = 20 + glb.readUInt32LE(12)
  const json = JSON.parse(glb.subarray(20, jsonEnd).toString())
  const at = (name: string) => ({
    node: json.nodes.findIndex((node: { name: string }) => node.name === name),
  })
  const limbs = ['Left', 'Right'].flatMap((side) =>
    Object.entries(LIMBS).map(([part, name]) => [side.toLowerCase() + part, side + name]),
  )
  const humanBones = Object.fromEntries(
    [...Object.entries(TRUNK), ...limbs].map(([part, name]) => [part, at(name)]),
  )
  const meta = { name: 'Mannequin', authors: ['Sinew'], licenseUrl: 'https://vrm.dev/licenses/1.0/' }
  json.extensions = {
    VRMC_vrm: { specVersion: '1.0', meta, humanoid: { humanBones } },
    VRMC_springBone: {
      specVersion: '1.0',
      colliders: [{ ...at('Spine2'), shape: { sphere: { offset: [0, 0, -0.03], radius: 0.15 } } }],
      colliderGroups: [{ colliders: [0] }],
      springs: CHAINS.map((names) => ({
        joints: names.map((name) => ({ ...at(name), stiffness: 1, dragForce: 0.4 })),
        colliderGroups: [0],
      })),
    },
  }
  json.extensionsUsed = Object.keys(json.extensions)
  const text = JSON.stringify(json)
  const padded = Buffer.from(text + ' '.repeat(-text.length & 3))
  const file = Buffer.concat([glb.subarray(0, 20), padded, glb.subarray(jsonEnd)])
  file.writeUInt32LE(file.length, 8)
  file.writeUInt32LE(padded.length, 12)
  return new Uint8Array(file)
}

/** Godette, or a stand-in where there is no corpus. */
export async function avatarFile(): Promise<{ name: string; bytes: Uint8Array }> {
  const godette = join(corpusFolder, 'avatars/Godette_vrm_v4.vrm')
  return existsSync(godette)
    ? { name: 'Godettes', bytes: new Uint8Array(readFileSync(godette)) }
    : { name: 'mannequins', bytes: await writeAvatar() }
}
