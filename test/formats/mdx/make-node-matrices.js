// Writes node-matrices.json from war3-model's renderer: node test/formats/mdx/make-node-matrices.js
// A pose is sequence|milliseconds|node|its three axes|its origin, in the file's own axes.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ModelRenderer, parseMDL, parseMDX } from 'war3-model'
import { corpusFolder, listCorpus } from '../../../scripts/corpus.js'

const BILLBOARD_FLAGS = 0x78

function samplePoses(model, fractions, nodesEach) {
  // With no camera, a billboard keeps its animated rotation.
  for (const node of model.Nodes) node.Flags &= ~BILLBOARD_FLAGS
  const nodes = [...model.Bones, ...model.Attachments]
  let next = 0
  return model.Sequences.flatMap(({ Interval: [start, end] }, sequence) =>
    fractions.flatMap((fraction) => {
      const time = Math.round(fraction * (end - start))
      const renderer = new ModelRenderer({ ...model, ParticleEmitters2: [], RibbonEmitters: [] })
      const { rendererData } = renderer
      renderer.setSequence(sequence)
      renderer.setFrame(start + time)
      rendererData.globalSequencesFrames = model.GlobalSequences.map((lap) => (lap ? time % lap : 0))
      renderer.update(0)
      return Array.from({ length: Math.min(nodesEach, nodes.length) }, () => {
        const { Name, ObjectId, PivotPoint: p } = nodes[next++ % nodes.length]
        const m = rendererData.nodes[ObjectId].matrix
        const origin = [0, 1, 2].map((c) => m[c] * p[0] + m[4 + c] * p[1] + m[8 + c] * p[2] + m[12 + c])
        const numbers = [...m.slice(0, 3), ...m.slice(4, 7), ...m.slice(8, 11), ...origin]
        return [sequence, time, Name, ...numbers.map((value) => Number(value.toFixed(4)))]
      })
    }),
  )
}

const puppet = parseMDL(readFileSync(new URL('puppet.mdl', import.meta.url), 'utf8'))
const poses = { puppet: samplePoses(puppet, [0.05, 0.25, 0.6, 0.95], Infinity) }
for (const path of listCorpus('mdx').filter((file) => file.endsWith('.mdx'))) {
  const { buffer } = new Uint8Array(readFileSync(join(corpusFolder, path)))
  poses[path] = samplePoses(parseMDX(buffer), [0.37], 4)
}
const lines = Object.entries(poses).map(
  ([path, rows]) => `  "${path}": [\n${rows.map((row) => `    "${row.join('|')}"`).join(',\n')}\n  ]`,
)
writeFileSync(new URL('node-matrices.json', import.meta.url), `{\n${lines.join(',\n')}\n}\n`)
