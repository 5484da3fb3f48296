export const STYLES = `
.docs-page {
  & summary { margin: 16px 0 32px; font: 600 14px system-ui; cursor: pointer; }
  & [open] > summary { margin-bottom: 0; }
  & .props { width: 100%; }
  & .props :is(td, th) { text-align: left; vertical-align: top; }
  & .props td *:not(code) { margin: 0; font-size: inherit; }
  & .props td code { font-size: 12px; white-space: normal; }
  & .props .type { width: 28%; font: 12px/24px ui-monospace, monospace; }

  /* Examples fill the window. Here a frame stands in for it, and holds what they fix to its edges. */
  & .story-frame { height: 440px; contain: strict; border-radius: 8px; background: #e9edf5; }
  & .story-frame div:has(> div > canvas) { max-height: 440px; }
  & .story-frame .sinew-inspector { max-width: calc(100% - 24px); max-height: calc(100% - 24px); }
  & .story-frame > button { width: 100%; height: 100%; border: 0; background: none; font: 600 15px system-ui; cursor: pointer; }

  @media (max-width: 700px) {
    & .props thead { display: none; }
    & .props tbody tr { display: block; padding: 8px 0; }
    & .props tbody tr > * { display: block; width: auto !important; padding: 0 12px; border: 0; }
    & .props .default::before { content: 'Default:'; float: left; margin-right: 6px; color: #73828c; }
    & .story-frame .sinew-inspector { max-height: 45%; }
  }
}`
