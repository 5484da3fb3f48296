import type { SpringOptions } from '../../core/springs/spring-options'
import type { SpringSet } from '../../core/springs/spring-set'

/** A model's own springs: a file's, which were checked as it loaded, or the options of one that is made in code. */
export type SpringData = SpringSet | SpringOptions
