import type { GltfJson } from './gltf-json'

/** The roots of the default scene, and of any joints that its skins have outside it. */
function chooseRoots(
  { scenes, scene = 0, nodes = [], skins = [] }: GltfJson,
  parents: Int32Array,
): Set<number> {
  const tops = new Int32Array(nodes.length).fill(-1)
  const topOf = (node: number): number => {
    if (tops[node] < 0) tops[node] = parents[node] < 0 ? node : topOf(parents[node])
    return tops[node]
  }
  const listed = scenes?.[scene]?.nodes
  const roots = new Set((listed?.length ? listed : Array.from(nodes.keys())).map(topOf))
  const used = new Set(nodes.filter((_, index) => roots.has(topOf(index))).map((node) => node.skin))
  skins.forEach(({ joints }, index) => {
    if (used.has(index)) for (const joint of joints) roots.add(topOf(joint))
  })
  return roots
}

/** Rewrites the document so that three's loader builds one scene, with one object for each of its nodes. */
export function simplifyDocument(json: GltfJson, parents: Int32Array): void {
  const { nodes = [], meshes = [] } = json
  json.scenes = [{ ...json.scenes?.[json.scene ?? 0], nodes: [...chooseRoots(json, parents)] }]
  json.scene = 0

  // The loader makes a mesh skinned for all of its nodes as soon as one of them has a skin.
  const skinned = new Set(nodes.filter((node) => node.skin !== undefined).map((node) => node.mesh))
  for (const node of nodes) {
    if (node.mesh !== undefined && node.skin === undefined && skinned.has(node.mesh)) {
      node.mesh = meshes.push({ ...meshes[node.mesh] }) - 1
    }
    // It would turn this into an Object3D pivot, which bones do not have. The nodes say the same without it.
    if (node.extras?.pivot) delete node.extras.pivot
  }
}
