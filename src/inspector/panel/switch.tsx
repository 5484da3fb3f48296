import type { ReactElement } from 'react'

interface SwitchProps {
  label: string
  isOn: boolean
  onChange(isOn: boolean): void
}

export function Switch({ label, isOn, onChange }: SwitchProps): ReactElement {
  return (
    <label className="sinew-switch">
      <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
      {label}
    </label>
  )
}
