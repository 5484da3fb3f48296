import { afterEach, expect, test } from 'vitest'
import { setLogger } from 'react-three-sinew/core'
import { warn } from '../../src/core/logger'
import { expectRefusal } from '../support/close'

afterEach(() => setLogger())

test.each([
  [null, /given null\. Give a function/],
  [false, /type boolean/],
  ['silent', /type string/],
  [{ warn() {} }, /type object/],
])('%o is refused as a logger, and the one in use carries on', (value, message) => {
  const warnings = []
  setLogger((warning) => warnings.push(warning))
  warn('first')
  expectRefusal(() => setLogger(value), 'invalid-value', message)
  warn('first')
  warn('second')
  expect(warnings).toEqual(['first', 'second'])
})
