'use client'

export { Inspector, type InspectorProps } from './inspector'
