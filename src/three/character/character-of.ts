import { SinewError } from '../../core/errors'
import type { Crowd } from '../crowd/crowd'
import { Character } from './character'

/** What holds the tracks and modifiers of a character or a crowd. Throws for anything else, and once it is disposed of. */
export function characterOf(subject: unknown): Character {
  const character = (subject as Partial<Crowd> | undefined)?.skeleton ?? subject
  if (!(character instanceof Character)) {
    const fix = 'Give what stage.spawn() or stage.spawnCrowd() returned'
    throw new SinewError('invalid-value', `The character is ${String(subject)}. ${fix}.`)
  }
  character.checkAlive()
  return character.untyped
}
