/** One sheet inside the panel, so that there is nothing to import. The rules that place it yield to any class. */
export const STYLES = `
:where(.sinew-inspector:has(> [aria-expanded='true'])) { width: min(288px, 100vw - 24px); }
:where(.sinew-inspector) {
  position: fixed; top: 12px; right: 12px; z-index: 1000; display: flex; flex-direction: column;
  max-height: calc(100vh - 24px); overflow: hidden; border-radius: 10px;
  background: #171b27; color: #e4e8f3; box-shadow: 0 6px 24px #10142440; color-scheme: dark;
  font: 12px/20px system-ui, sans-serif; text-align: left; accent-color: #6cc7ff;
}
@media (max-width: 560px) {
  :where(.sinew-inspector:has(> [aria-expanded='true'])) { top: auto; bottom: 12px; width: calc(100vw - 24px); max-height: 45vh; }
}
.sinew-inspector {
  & * { box-sizing: border-box; scrollbar-width: thin; }
  & :where(button, select, input) { margin: 0; border: 0; font: inherit; color: inherit; }
  & :where(button) { padding: 0; background: none; text-align: left; cursor: pointer; }
  & :where(select, input[type='search'], input[type='number']) { width: 100%; padding: 3px 6px; border-radius: 5px; background: #252b3d; }
  & :focus-visible { outline: 2px solid #6cc7ff; outline-offset: -2px; }
  & small { font-size: 11px; font-weight: 400; line-height: 16px; color: #9aa4bd; }
  & svg { flex: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.6;
    stroke-linecap: round; stroke-linejoin: round; }
  & section, & .sinew-switches { border-top: 1px solid #2a3045; }
  & input[type='range'] { width: 100%; min-width: 0; }
  & input[type='number'] { flex: none; width: 64px; }
  & option:checked { background: linear-gradient(#2b4a6b 0 0); color: #fff; }
  & ::placeholder { color: #9aa4bd; }
  & option { padding: 1px 4px; border-radius: 3px; overflow: hidden; text-overflow: ellipsis; }

  & .sinew-title { display: flex; flex: none; gap: 8px; align-items: center; padding: 9px 12px; font-weight: 600;
    font-size: 13px; border-radius: 10px; }
  & .sinew-title :first-child { color: #6cc7ff; }
  & .sinew-title :last-child { margin-left: auto; color: #9aa4bd; }
  & .sinew-body { overflow-y: auto; }
  & .sinew-heading { display: flex; gap: 4px; align-items: center; width: 100%; padding: 6px 12px 6px 8px; font-weight: 600; }
  & .sinew-heading small { margin-left: auto; }
  & .sinew-content { display: grid; grid-template-columns: 100%; gap: 5px; margin: 0; padding: 0 12px 10px; }
  & .sinew-row { display: flex; gap: 6px; align-items: center; }
  & .sinew-name { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: pre; }
  & .sinew-number { min-width: 30px; text-align: right; font-variant-numeric: tabular-nums; }
  & .sinew-scroll { max-height: 232px; overflow-y: auto; }
  & .sinew-no-match:not(:empty) { display: block; padding-top: 5px; overflow-wrap: anywhere; }

  & .sinew-slider-row { display: flex; flex-wrap: wrap; gap: 0 4px; align-items: center; padding: 1px 0; }
  & .sinew-label { flex: auto; min-width: 0; overflow-wrap: anywhere; }
  & .sinew-slider { display: flex; gap: 4px; align-items: center; margin-left: auto; }
  & .sinew-slider input { width: 76px; height: 20px; cursor: pointer; }
  & .sinew-slider button { display: flex; }
  & [data-overridden='false'] .sinew-slider button { visibility: hidden; }
  & [data-overridden='true'] .sinew-slider { color: #ffc45c; accent-color: #ffc45c; }
  & .sinew-group { padding-left: 4px; }
  & .sinew-group > small, & .sinew-group > .sinew-number { flex: none; }
  & .sinew-group .sinew-label { flex: initial; }
  & .sinew-members { margin-left: 2px; padding-left: 8px; border-left: 1px solid #39415c; }

  & .sinew-transport button, & .sinew-reset { display: grid; flex: 1; place-items: center; height: 26px;
    border-radius: 5px; background: #252b3d; }
  & .sinew-transport select { width: 62px; height: 26px; }
  & :is(.sinew-transport button, .sinew-reset, .sinew-controller, [role='treeitem']):hover { background: #323a52; }
  & .sinew-transport button[aria-pressed='true'] { background: #6cc7ff; color: #10141f; outline-color: #fff; }
  & .sinew-markers { position: relative; height: 16px; margin: -4px 8px 0; }
  & .sinew-markers button { position: absolute; max-width: 30%; height: 16px; padding: 0 4px; overflow: hidden;
    border-left: 2px solid; color: #ffc45c; font-size: 11px; line-height: 16px; white-space: pre; text-overflow: ellipsis; }
  & .sinew-markers [data-late='true'] { translate: -100%; border-left: 0; border-right: 2px solid; }

  & .sinew-controller { padding: 0 4px; border-radius: 5px; }
  & .sinew-controller[aria-pressed='true'], & [role='treeitem'][aria-selected='true'] { background: #2b4a6b; }

  & .sinew-switches { padding-top: 8px; padding-bottom: 8px; }
  & .sinew-switch { display: flex; flex: 1; gap: 6px; align-items: center; cursor: pointer; }
  & .sinew-ramp { width: 110px; height: 6px; border-radius: 3px;
    background: linear-gradient(90deg, #2525f4, #25f4f4, #25f425, #f4f425, #f42525); }

  & [role='tree'] { position: relative; overflow: hidden auto; border-radius: 5px; background: #11141e; }
  & [role='treeitem'] { position: absolute; left: 0; right: 0; display: flex; cursor: default; }
  & [data-joint='false'] { color: #9aa4bd; font-style: italic; }
  & .sinew-fold, & .sinew-heading::before { content: ''; flex: none; width: 16px; height: 20px; }
  & [aria-expanded] > .sinew-fold, & .sinew-heading::before { background: #9aa4bd; clip-path: path('M6 6l5 4-5 4z'); }
  & [aria-expanded='true'] > .sinew-fold, & .sinew-heading[aria-expanded='true']::before { clip-path: path('M4 8h8l-4 5z'); }

  & .sinew-texture { position: relative; }
  & .sinew-texture canvas { display: block; width: 100%; max-height: 120px; image-rendering: pixelated; }
  & .sinew-texture span { position: absolute; outline: 2px solid #ffb020; }
}`
