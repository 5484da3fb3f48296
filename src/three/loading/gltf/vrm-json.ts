/** In a .vrma, a node whose x position is an expression's weight, or whose rotation is the line of sight. */
type Driver = { node?: number } | null

/** The part of VRM's extensions that clips need. The rest is read without trust, in `model/vrm`. */
export interface VrmExtensions {
  VRM?: object
  VRMC_vrm?: object
  VRMC_vrm_animation?: {
    expressions?: { preset?: Record<string, Driver>; custom?: Record<string, Driver> }
    lookAt?: Driver
  }
}

/** The property that each of a .vrma's drivers stands for, by the pointer to it. */
export function listDrivers({ VRMC_vrm_animation: vrma }: VrmExtensions): Map<string, string> {
  const expressions = Object.entries({ ...vrma?.expressions?.custom, ...vrma?.expressions?.preset })
  const drivers = [
    ...expressions.map(([name, driver]) => [driver?.node, 'translation', `pose.${name}`] as const),
    [vrma?.lookAt?.node, 'rotation', 'gaze'] as const,
  ]
  return new Map(
    drivers.flatMap(([node, path, property]) =>
      typeof node === 'number' ? [[`/nodes/${node}/${path}`, property]] : [],
    ),
  )
}
