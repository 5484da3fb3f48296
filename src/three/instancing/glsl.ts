import type { WebGLProgramParametersWithUniforms } from 'three'
import { PLACE_TEXELS, type Shading } from './shading'

// nodes.ts does the same for WebGPURenderer. Keep the two in step.
const DECLARATIONS = /* glsl */ `
uniform highp sampler2D crowdList, crowdRecords, crowdPlaces, crowdLookup, crowdClocks, crowdMorphs;
uniform vec4 crowdLayout;
uniform float crowdFades;
#if CROWD_SETS
attribute vec4 skinIndex, skinWeight;
#endif
#if CROWD_SETS > 1
attribute vec4 joints_1, weights_1;
#endif
varying vec4 vCrowdTint;
varying vec3 vCrowdEmissive;
mat3x4 crowdSum;
float crowdAlpha;
vec3 crowdOffset, crowdTurn;
mat4x3 crowdMatrix;
mat3 crowdNormalMatrix;

// Widths are powers of two, since GPUs have no instruction that divides integers.
vec4 crowdTexel(highp sampler2D map, int at) {
  int width = textureSize(map, 0).x;
  int shift = int(log2(float(width)) + 0.5);
  return texelFetch(map, ivec2(at & (width - 1), at >> shift), 0);
}
mat3x4 crowdTexels(highp sampler2D map, int at) {
  return mat3x4(crowdTexel(map, at), crowdTexel(map, at + 1), crowdTexel(map, at + 2));
}
mat4x3 crowdUnpack(mat3x4 m) {
  return mat4x3(m[0].xyz, vec3(m[0].w, m[1].xy), vec3(m[1].zw, m[2].x), m[2].yzw);
}
mat3 crowdForNormals(mat3 m) {
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return cofactors * sign(dot(m[0], cofactors[0]));
}
float crowdValue(int record, int index) {
  int at = int(crowdLayout.z) + index;
  return crowdTexel(crowdRecords, record + (at >> 2))[at & 3];
}

void crowdAddJoints(int matrices, vec4 joints, vec4 weights) {
  for (int i = 0; i < 4; i++) {
    if (weights[i] > 0.0) crowdSum += weights[i] * crowdTexels(crowdRecords, matrices + 3 * int(joints[i]));
  }
}

void crowdAddRecord(int record, int matrices, float share) {
  #if CROWD_SETS
  crowdAddJoints(matrices, skinIndex, share * skinWeight);
  #else
  crowdSum += share * crowdTexels(crowdRecords, matrices);
  #endif
  #if CROWD_SETS > 1
  crowdAddJoints(matrices, joints_1, share * weights_1);
  #endif
  crowdAlpha += share * crowdValue(record, 0);
  #if CROWD_MORPHS
  for (int i = 0; i < CROWD_MORPHS; i++) {
    float weight = share * crowdValue(record, i + 1);
    if (weight == 0.0) continue;
    int at = (gl_VertexID * CROWD_MORPHS + i) * 2;
    crowdOffset += weight * crowdTexel(crowdMorphs, at).xyz;
    crowdTurn += weight * crowdTexel(crowdMorphs, at + 1).xyz;
  }
  #endif
}

void crowdAdd(int frame, float share) {
  int record = frame * int(crowdLayout.x);
  if (share > 0.0) crowdAddRecord(record, record + int(crowdLayout.y), share);
}

#if CROWD_SAMPLED
float crowdSample(int slot) {
  vec4 play = crowdTexel(crowdLookup, slot * 2);
  vec4 glide = crowdTexel(crowdLookup, slot * 2 + 1);
  vec4 clock = crowdTexel(crowdClocks, int(play.x) * 2);
  vec4 baked = crowdTexel(crowdClocks, int(play.x) * 2 + 1);
  float progress = glide.w > 0.0 ? clamp((clock.w - glide.z) / glide.w, 0.0, 1.0) : 1.0;
  float weight = clock.z * play.w * mix(glide.x, glide.y, progress);
  float laps = (clock.y + play.y + play.z * clock.x) / max(baked.z, 1e-6);
  float phase = baked.w == 0.0 ? clamp(laps, 0.0, 1.0) : baked.w == 1.0 ? fract(laps) : 1.0 - abs(2.0 * fract(laps / 2.0) - 1.0);
  float frame = min(floor(phase * baked.y), baked.y - 1.0);
  float fraction = phase * baked.y - frame;
  for (int i = 0; i < 2; i++) crowdAdd(int(baked.x + frame) + i, weight * (i == 0 ? 1.0 - fraction : fraction));
  return weight;
}
#endif

void crowdPose() {
  crowdSum = mat3x4(0.0);
  crowdAlpha = 0.0;
  crowdOffset = crowdTurn = vec3(0.0);
  float total = 0.0;
  int instance = int(crowdTexel(crowdList, gl_InstanceID >> 2)[gl_InstanceID & 3]);
  int texels = CROWD_BATCHED > 0 ? instance : instance * ${PLACE_TEXELS};
  vec4 color = crowdTexel(crowdPlaces, texels + 3);
  #if CROWD_SAMPLED
  int slots = int(crowdLayout.w);
  for (int i = 0; i < slots; i++) total += crowdSample(instance * slots + i);
  crowdAdd(0, 1.0 - total);
  #elif CROWD_BATCHED
  crowdAddRecord(instance, int(color.w), 1.0);
  #else
  crowdAdd(instance, 1.0);
  #endif
  float scale = 1.0 / max(total, 1.0);
  crowdAlpha *= scale;
  crowdOffset *= scale;
  crowdTurn *= scale;

  mat4x3 pose = crowdUnpack(crowdSum * scale);
  mat4x3 place = crowdUnpack(crowdTexels(crowdPlaces, texels));
  #if CROWD_MIRRORED
  place = mat3(-1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0) * place;
  #endif
  // A hidden mesh shrinks to a point, which covers no pixel.
  crowdMatrix = place * mat4(pose) * float(CROWD_BATCHED > 0 || crowdAlpha > mix(0.5, 0.001, crowdFades));
  #if CROWD_SETS
  crowdNormalMatrix = crowdForNormals(mat3(place)) * mat3(pose);
  #else
  crowdNormalMatrix = crowdForNormals(mat3(place) * mat3(pose));
  #endif
  vCrowdTint = vec4(color.rgb, CROWD_BATCHED > 0 ? crowdAlpha : mix(1.0, crowdAlpha, crowdFades));
  vCrowdEmissive = crowdTexel(crowdPlaces, texels + 4).rgb;
}
`

/** What follows each of three's chunks, so that a user's additions see the spaces that they would on a SkinnedMesh. */
const AFTER_CHUNKS = {
  morphnormal_vertex: 'objectNormal += crowdTurn;',
  morphtarget_vertex: 'transformed += crowdOffset;',
  skinning_vertex: 'transformed = crowdMatrix * vec4(transformed, 1.0);',
  skinnormal_vertex: `objectNormal = normalize(crowdNormalMatrix * objectNormal);
    #ifdef USE_TANGENT
    objectTangent = mat3(crowdMatrix) * objectTangent;
    #endif`,
}

/** A shader that knows nothing of skinning is handed attributes that are posed already. */
const POSED_ATTRIBUTES = `vec3 position = crowdMatrix * vec4(position + crowdOffset, 1.0);
  vec3 normal = normalize(crowdNormalMatrix * (normal + crowdTurn));`

/** An outline's shader pushes each vertex along the `normal` attribute, after three's chunks and without them. */
const POSED_NORMAL = 'vec3 normal = mat3(crowdMatrix) * (normal + crowdTurn);'

const MAIN = /void\s+main\s*\(\s*(void)?\s*\)\s*\{/

const after = (source: string, chunk: string, code: string): string =>
  source.replace(`#include <${chunk}>`, `$&\n${code}\n`)

/** A batch's instance has the material's own emissive colour. A crowd's adds to what any material gives. */
function withColors(fragment: string, { batched }: Shading, isStandIn: boolean): string {
  if (batched && isStandIn) return fragment
  const tinted = after(fragment, 'color_fragment', 'diffuseColor *= vCrowdTint;').replace(
    // MToon's shaded side has a colour of its own, and it has no `opaque_fragment`.
    'material.shadeColor = shadeColorFactor;',
    '$&\nmaterial.shadeColor *= vCrowdTint.rgb;\ntotalEmissiveRadiance += vCrowdEmissive;',
  )
  if (batched) return after(tinted, 'emissivemap_fragment', 'totalEmissiveRadiance *= vCrowdEmissive;')
  return isStandIn
    ? tinted
    : tinted.replace('#include <opaque_fragment>', 'outgoingLight += vCrowdEmissive;\n$&')
}

/** Makes one of WebGLRenderer's shaders draw instances. */
export function extendShader(
  shader: WebGLProgramParametersWithUniforms,
  shading: Shading,
  isStandIn: boolean,
): void {
  const defines = (['sampled', 'batched', 'sets', 'morphs', 'mirrored'] as const)
    .map((name) => `#define CROWD_${name.toUpperCase()} ${Number(shading[name])}\n`)
    .join('')
  let source = shader.vertexShader
  const hasChunks = source.includes('#include <skinning_vertex>')
  if (hasChunks) for (const [chunk, code] of Object.entries(AFTER_CHUNKS)) source = after(source, chunk, code)
  if (hasChunks && shading.follows) source = after(source, 'skinning_vertex', POSED_NORMAL)
  shader.vertexShader = source.replace(
    MAIN,
    `\n${defines}${DECLARATIONS}$&\ncrowdPose();\n${hasChunks ? '' : POSED_ATTRIBUTES}\n`,
  )
  shader.fragmentShader = withColors(shader.fragmentShader, shading, isStandIn).replace(
    MAIN,
    '\nvarying vec4 vCrowdTint;\nvarying vec3 vCrowdEmissive;\n$&',
  )
  // A ShaderMaterial hands over its own uniforms, which are not ours to add to.
  shader.uniforms = { ...shader.uniforms, ...shading.uniforms }
}
