import { useMemo, type ReactElement } from 'react'
import { DataTexture, PlaneGeometry, RepeatWrapping } from 'three'

interface TerrainProps {
  ground: (x: number, z: number) => number
  size: number
}

/** Half-metre checks, which show both the slope and whether a foot slides. */
const checks = new DataTexture(Uint8Array.from([255, 215, 215, 255].flatMap((c) => [c, c, c, 255])), 2, 2)
checks.wrapS = checks.wrapT = RepeatWrapping
checks.needsUpdate = true

/** A square of ground, shaped by a height function. */
export function Terrain({ ground, size }: TerrainProps): ReactElement {
  const geometry = useMemo(() => {
    const plane = new PlaneGeometry(size, size, 96, 96).rotateX(-Math.PI / 2)
    const { position, uv } = plane.attributes
    for (let i = 0; i < position.count; i++) position.setY(i, ground(position.getX(i), position.getZ(i)))
    for (let i = 0; i < position.count; i++) uv.setXY(i, position.getX(i), position.getZ(i))
    plane.computeVertexNormals()
    return plane
  }, [ground, size])
  return (
    <mesh geometry={geometry} receiveShadow>
      <meshStandardMaterial color="#8fbf8a" map={checks} />
    </mesh>
  )
}
