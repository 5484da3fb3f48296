export type SpringData = object
