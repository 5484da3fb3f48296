export const STYLES = `
.viewer {
  position: relative; display: flex; height: 100vh; background: #e9edf5; color: #1c2236; font: 13px/1.45 system-ui, sans-serif;
  & > main { position: relative; flex: 1; min-width: 200px; }
  & .docked { position: static; flex: none; width: clamp(224px, 24vw, 288px); max-height: none; border-radius: 0; box-shadow: none; }
  & .docked:has(> [aria-expanded='false']) { position: absolute; top: 12px; right: 12px; width: auto; border-radius: 10px; }
  &[data-dragging='true']::after { content: 'Drop to open'; position: absolute; inset: 10px; z-index: 2000; display: grid;
    place-items: center; border: 2px dashed #1668c9; border-radius: 14px; background: #f3f7ffe0; color: #1668c9;
    font-size: 24px; font-weight: 600; pointer-events: none; }
  & .notice { position: absolute; top: 14px; left: 14px; right: 14px; display: grid; gap: 6px; max-width: 440px; margin: 0 auto;
    padding: 10px 14px; border-radius: 8px; background: #fff; box-shadow: 0 4px 18px #1c223626; overflow-wrap: anywhere; }
  & .notice progress { width: 100%; accent-color: #1668c9; }
  & .notice.problem { grid-template-columns: 1fr auto; align-items: start; border-left: 4px solid #d0342c; }
  & .notice span { max-height: 30vh; overflow-y: auto; }
  & .notice button { width: 28px; height: 28px; margin: -5px -8px; border: 0; background: none; color: inherit;
    font-size: 18px; cursor: pointer; }
  & .undrawn { margin: 30vh 24px 0; text-align: center; overflow-wrap: anywhere; }
  & .camera { position: absolute; right: 10px; bottom: 10px; left: 10px; display: flex; gap: 4px; align-items: center;
    pointer-events: none; }
  & .camera small { margin-right: auto; padding: 1px 6px; border-radius: 4px; background: #e9edf5; color: #5b6580; }
  & .camera button { flex: none; min-width: 30px; height: 30px; border: 1px solid #c9d1e2; border-radius: 6px; background: #fff;
    color: inherit; font: inherit; cursor: pointer; pointer-events: auto; }
}
.viewer .sidebar {
  flex: none; width: clamp(224px, 24vw, 300px); overflow-y: auto; background: #fff; box-shadow: 1px 0 #d8deeb; z-index: 1;
  scrollbar-width: thin; accent-color: #1668c9;
  & section, & .stack { display: grid; grid-template-columns: 100%; gap: 7px; }
  & section { padding: 12px 14px; }
  & section + section { border-top: 1px solid #e6eaf2; }
  & h1, & h2 { margin: 0; font-size: 13px; overflow-wrap: anywhere; }
  & h1 { display: flex; align-items: baseline; justify-content: space-between; font-size: 17px; }
  & small:empty { position: absolute; }
  & h2 + small { margin-top: -7px; }
  & small { color: #5b6580; font-size: 12px; font-weight: 400; overflow-wrap: anywhere; }
  & .lacking { flex: none; color: #b3261e; }
  & .row { display: flex; gap: 6px; align-items: center; }
  & .halves > * { flex: 1; }
  & .name { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  & summary { font-weight: 600; cursor: pointer; }
  & details[open] > summary { margin-bottom: 7px; }
  & .part { display: grid; grid-template-columns: 96px minmax(0, 1fr); gap: 4px; align-items: center; margin: -2px 0;
    font-size: 12px; overflow-wrap: anywhere; }
  & .part select { padding: 3px 2px; color: #5b6580; }
  & .part [data-picked='true'] { border-color: #1668c9; color: inherit; }
  & .part [aria-invalid='true'] { border-color: #d0342c; color: #b3261e; }
  & .drop-hint .button { width: auto; flex: auto; font-size: 12px; }
  & .drop-hint { display: grid; gap: 6px; padding: 10px 8px; border: 1.5px dashed #b4bfd6; border-radius: 8px; background: #f7f9fd; text-align: center; }
  & .button, & select { box-sizing: border-box; width: 100%; padding: 5px 4px; border: 1px solid #c9d1e2; border-radius: 6px;
    background: #fff; color: inherit; font: inherit; }
  & .button { position: relative; overflow: hidden; text-align: center; text-overflow: ellipsis; white-space: nowrap; cursor: pointer; }
  & .button:hover { background: #eef3fc; }
  & .button.primary { border-color: #1668c9; background: #1668c9; color: #fff; }
  & .button.link { padding: 2px 0; margin: -2px 0; border: 0; color: #1668c9; text-align: left; text-decoration: underline; }
  & .button input { position: absolute; width: 1px; height: 1px; opacity: 0; }
  & :focus-visible, & .button:has(:focus-visible) { outline: 2px solid #1668c9; outline-offset: 1px; }
  & ul { display: grid; gap: 4px; max-height: 170px; margin: 0; padding: 0; overflow-y: auto; list-style: none; }
  & li { padding: 5px 8px; border-left: 3px solid #e8a317; background: #fff7e3; font-size: 12px; overflow-wrap: anywhere; }
  & .quiet li { padding: 0; border: 0; background: none; color: #5b6580; }
  & pre span { display: block; padding-left: calc(var(--indent) * 1ch); text-indent: calc(var(--indent) * -1ch); }
  & pre { margin: 0; padding: 8px 10px; white-space: pre-wrap; overflow-wrap: anywhere;
    border-radius: 6px; background: #f1f4fa; font: 11px/1.5 ui-monospace, monospace; }
}
@media (max-width: 680px) {
  .viewer { flex-direction: column; height: auto; }
  .viewer > main { position: sticky; top: 0; z-index: 1500; flex: none; order: -1; height: 45vh; box-shadow: 0 1px #d8deeb; }
  .viewer :is(input, select, button, summary) { scroll-margin-top: 48vh; }
  .viewer .sidebar, .viewer .docked { width: auto; }
  .viewer .docked:has(> [aria-expanded='false']) { position: static; border-radius: 0; }
}`
