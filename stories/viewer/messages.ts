/** The library tells a programmer what to write. These say what to do in the viewer instead. */
const ADVICE: [RegExp, string][] = [
  [/Put it beside the model, or .*"resolve".*$/, 'Drop it here, or its folder.'],
  [/List the \.material files in .*$/, 'Drop the .material file here, or its folder.'],
  [/List its script in .*$/, 'Drop its .material file here.'],
  [/is missing\. A plain material is used instead\.$/, 'is missing. Drop it here, or its folder.'],
  [/Name them in retarget: .*$/, 'Pick those bones under “Map bones”.'],
  [/If that is meant, set retarget: false\.$/, 'If it looks wrong, pick bones under “Map bones”.'],
  [/Servers send one for .*$/, 'A download that went wrong leaves one. Download the model again.'],
  [
    /could not be fetched: .* CORS headers\.$/,
    'could not be read. It may have moved or changed: drop it again.',
  ],
  [/; skinning="cpu" uses them all\.$/, '.'],
  [/ Record a character to keep their swing\.$/, ''],
  [/ Spawn a character for each place\.$/, ''],
]

/** An error or a warning, in words that can be acted on here. */
export function explain(problem: unknown): string {
  const message = problem instanceof Error ? problem.message : String(problem)
  return ADVICE.reduce((text, [advice, instead]) => text.replace(advice, instead), message)
}
