// Checks the base bundle of the built package against its budget.
import { join } from 'node:path'
import { baseBundle, BUDGET, describeSize } from './base-bundle.js'

const size = await baseBundle(join(import.meta.dirname, 'app'))
console.log(describeSize(size))
process.exitCode = size.atStart > BUDGET ? 1 : 0
