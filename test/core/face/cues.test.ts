import { expect, test } from 'vitest'
import { Speech } from '../../../src/core/face/speech'
import { influencesAt, OCULUS, oneASecond } from './faces'

/** The viseme in each of the first seconds of a speech. */
function shown(speech, count = speech.duration) {
  const clip = speech.toClip(OCULUS)
  const names = Array.from({ length: count }, (_, i) => Object.keys(influencesAt(clip, i + 0.4))[0] ?? 'sil')
  return names.join(' ').replaceAll('viseme_', '')
}

test.each([
  [
    'ARPAbet consonants',
    'P B M F V TH DH T D K G CH JH SH S Z N L R',
    'PP PP PP FF FF TH TH DD DD kk kk CH CH CH SS SS nn nn RR',
  ],
  ['ARPAbet with stress digits', 'AA1 EH0 IY2 AO1 UW0 sp ER0', 'aa E I O U sil RR'],
  ['ARPAbet in lower case', 'b ah0 d', 'PP aa DD'],
  [
    'Oculus visemes',
    'sil PP FF TH DD kk CH SS nn RR aa E ih oh ou',
    'sil PP FF TH DD kk CH SS nn RR aa E I O U',
  ],
  ['visemes as avatars name them', OCULUS.join(' '), 'sil PP FF TH DD kk CH SS nn RR aa E I O U'],
  [
    "Azure's numbers",
    '0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21',
    'sil aa aa O E RR I U O aa O aa E RR nn SS CH TH FF DD kk PP',
  ],
  [
    "Polly's visemes",
    'sil p t S T f k i r s u @ a e E o O l J B',
    'sil PP DD CH TH FF kk I RR SS U E aa E E O O nn CH PP',
  ],
  ["letters that are both Polly's and Rhubarb's as Rhubarb's", 'f a', 'U PP'],
  [
    'the consonants of the IPA',
    'm θ ð ʃ t͡ʃ dʒ ts ŋ ɡ ɹ ɾ j w pʰ n̩ ç',
    'PP TH TH CH CH CH SS kk kk RR DD I U PP nn kk',
  ],
  [
    'its vowels, with stress, length and tone',
    'ˈɑː æ ɛ̃ iː ɪ ɔ u y a˥˩ ə , sil',
    'aa aa E I I O U U aa aa sil sil',
  ],
  ['those of its letters that are plain', 'j a m o n x', 'I aa PP O nn kk'],
  ["Rhubarb's letters", 'A B C D E F G H X', 'PP SS E aa O U FF nn sil'],
])('reads %s', (_, sounds, visemes) => {
  expect(shown(new Speech(oneASecond(sounds)))).toBe(visemes)
})

test('each phoneme of the CMU dictionary moves the mouth', () => {
  const all =
    'AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH'
  expect(shown(new Speech(oneASecond(all)))).not.toContain('sil')
})

test("letters that two alphabets share are Rhubarb's only on evidence or by choice", () => {
  const cues = oneASecond('B D')
  expect(shown(new Speech(cues))).toBe('PP DD')
  expect(shown(new Speech({ mouthCues: cues }))).toBe('SS aa')
  expect(shown(new Speech(cues, { alphabet: 'rhubarb' }))).toBe('SS aa')
  const streamed = new Speech(oneASecond('X'))
  streamed.append(cues, 1)
  expect(shown(streamed)).toBe('sil SS aa')
})

test('a diphthong of the IPA moves to its second vowel', () => {
  const clip = new Speech(oneASecond('aɪ')).toClip(OCULUS)
  expect([influencesAt(clip, 0.3), influencesAt(clip, 0.8)]).toEqual([{ viseme_aa: 1 }, { viseme_I: 1 }])
})

test("a stream stays in Polly's alphabet, where ARPAbet has S and T too", () => {
  expect(shown(new Speech(oneASecond('S T')))).toBe('SS DD')
  expect(shown(new Speech(oneASecond('S T'), { alphabet: 'polly' }))).toBe('CH TH')
  const streamed = new Speech(oneASecond('p'))
  streamed.append(oneASecond('S T'), 1)
  expect(shown(streamed)).toBe('PP CH TH')
})

const MARKS = [
  { time: 0, type: 'sentence', start: 0, end: 4, value: 'Moth' },
  { time: 0, type: 'word', start: 0, end: 4, value: 'Moth' },
  ...['p', 'a', 'T', 'sil'].map((value, i) => ({ time: 1000 * i, type: 'viseme', value })),
]
const azure = (toCue) => [21, 2, 17, 0].map(toCue)

test.each([
  ["Polly's speech marks", MARKS],
  ['their text', MARKS.map((mark) => `${JSON.stringify(mark)}\r\n`).join('')],
  ["Azure's events", azure((visemeId, i) => ({ visemeId, audioOffset: 1e7 * i }))],
  ['the same after JSON', azure((privVisemeId, i) => ({ privVisemeId, privAudioOffset: 1e7 * i }))],
  ["cues with Azure's numbers", azure((value, start) => ({ value, start }))],
])('reads %s', (_, cues) => {
  const speech = new Speech(cues)
  expect([shown(speech, 4), speech.duration]).toEqual(['PP aa TH sil', 3])
})

const TSV = '0.00\tX\n1.05\tD\n2.10\tB\n3.25\tX\n'
const JSON_TEXT = JSON.stringify({
  metadata: { soundFile: 'C:\\hi.wav', duration: 3.25 },
  mouthCues: [
    { start: 0, end: 1.05, value: 'X' },
    { start: 1.05, end: 2.1, value: 'D' },
    { start: 2.1, end: 3.25, value: 'B' },
  ],
})

test.each([
  ['TSV', TSV],
  ['JSON', JSON_TEXT],
  ['parsed JSON', JSON.parse(JSON_TEXT)],
  ['JSON after a byte order mark', `\uFEFF${JSON_TEXT}\r\n`],
  ['TSV from Windows', `\uFEFF${TSV.replaceAll('\n', '\r\n')}`],
  ['TSV with a heading, a comment and empty rows', `Take 2\ntime\tshape\n\n${TSV}\t\n# end`],
  ['spaces for tabs', TSV.replaceAll('\t', '   ')],
  ['quoted CSV', TSV.replace(/(.*)\t(.)/g, '"$1","$2"')],
  ['semicolons and decimal commas', TSV.replaceAll('\t', ';').replaceAll('.', ',')],
  ['rows with a start and an end', '0\t1.05\tX\n1.05\t2.1\tD\n2.1\t3.25\tB'],
])("reads Rhubarb's output as %s", (_, cues) => {
  const speech = new Speech(cues)
  expect([shown(speech, 4), speech.duration]).toEqual(['sil aa SS sil', 3.25])
  expect(influencesAt(speech.toClip(OCULUS), 2.1)).toEqual({ viseme_aa: 0.5, viseme_SS: 0.5 })
})

const IN_MILLISECONDS = [
  { value: 'P', start: 0 },
  { value: 'AA', start: 80 },
  { value: 'sil', start: 300 },
]

test('times in milliseconds are refused by name, even when cues come one at a time', () => {
  expect(() => new Speech(IN_MILLISECONDS)).toThrow(/lasts 80 seconds.*unit: 'milliseconds'/)
  const speech = new Speech([IN_MILLISECONDS[0]])
  expect(() => speech.append([IN_MILLISECONDS[1]])).toThrow(/milliseconds/)
})

test('a stated unit is used, and long pauses are no sign of milliseconds', () => {
  expect(new Speech(IN_MILLISECONDS, { unit: 'milliseconds' }).duration).toBe(0.3)
  expect(new Speech(IN_MILLISECONDS, { unit: 'seconds' }).duration).toBe(300)
  expect(new Speech('0\tX\n600\tD\n600.2\tX\n900\tX').duration).toBe(900)
  expect(() => new Speech('0\tD\n0.2\tX', { unit: 'milliseconds' })).toThrow(/look like seconds/)
})

test.each([
  ['an unknown sound', oneASecond('P constructor'), /Cue 1 has the unknown sound "constructor"/],
  ['a number that Azure lacks', [{ value: 22, start: 0 }], /"22".*0 to 21/],
  ['a word in the IPA', oneASecond('həloʊ'), /unknown sound/],
  ['a wrong letter', '0\tX\n\n1\tQ\n2\tX', /Line 3.*"Q".*A to H/],
  ['other field names', [{ phoneme: 'P', time: 0 }], /Cue 0 is { phoneme, time }/],
  ['a missing cue', [null], /Cue 0 is null/],
  ['a time as text', [{ value: 'P', start: '1' }], /the text "1"/],
  ['a NaN time', [{ value: 'P', start: NaN }], /starts at NaN/],
  ['a duration in place of an end', [{ value: 'P', start: 2, end: 0.1 }], /starts at 2 and ends at 0.1/],
  ['cues out of order', '1\tD\n0.5\tX', /Line 2.*Sort/],
  ['a row cut short', '0\tX\n0.5', /Line 2.*"0.5"/],
  ['JSON cut short', JSON_TEXT.slice(0, 50), /not valid JSON/],
  ['JSON after a comment', `// take 2\n${JSON_TEXT}`, /not valid JSON/],
  ['other JSON', '{"words":[]}', /mouthCues/],
  ['a URL', '/speech/hello.tsv', /not its URL/],
  ['an empty file', '\n', /empty/],
  ['a web page', '<!doctype html>', /HTML/],
  ['UTF-16', Buffer.from(TSV, 'utf16le').toString(), /UTF-16/],
  ['Moho data', 'MohoSwitch1\n1 X\n3 D', /frames/],
])('refuses %s', (_, cues, message) => {
  expect(() => new Speech(cues)).toThrow(
    expect.objectContaining({ code: 'invalid-cues', message: expect.stringMatching(message) }),
  )
})
