export const STYLES = `
.welcome {
  display: flex; height: 100vh; background: #e9edf5; color: #1c2236; font: 15px/1.5 system-ui, sans-serif;
  & header { display: grid; flex: none; align-content: safe center; gap: 18px; box-sizing: border-box;
    width: clamp(340px, 38vw, 500px); padding: 24px clamp(20px, 3.4vw, 52px); overflow-y: auto; background: #171b27; color: #e4e8f3; }
  & h1 { margin: 0; font-size: clamp(44px, 5.5vw, 68px); line-height: 1; letter-spacing: -0.035em; color: #fff; }
  & header p { margin: 0; font-size: clamp(15px, 1.5vw, 18px); color: #c3cbe0; }
  & header small { color: #9aa4bd; font-size: 12px; }
  & pre { margin: 0; padding: 14px; overflow-x: auto; border-radius: 10px; background: #0f121b; color: #8fd6ff;
    font: clamp(11px, 1.05vw, 13px)/1.65 ui-monospace, monospace; }
  & nav { display: flex; flex-wrap: wrap; gap: 8px; }
  & a { flex: auto; padding: 9px 12px; border-radius: 8px; background: #2a3045; color: inherit; font-size: 14px; font-weight: 600;
    text-align: center; text-decoration: none; }
  & a.primary { background: #ff8a5c; color: #1a0d07; }
  & a:hover, & .controls button:hover { filter: brightness(1.08); }
  & main { position: relative; flex: 1; min-width: 0; }
  & .controls { position: absolute; bottom: 18px; left: 50%; display: flex; gap: 6px; align-items: center; padding: 8px 8px 8px 14px;
    translate: -50%; border-radius: 12px; background: #fff; box-shadow: 0 4px 18px #1c223626; font-size: 13px; accent-color: #1668c9; }
  & .controls label { display: flex; gap: 8px; align-items: center; margin-right: 4px; }
  & .controls input { width: clamp(70px, 10vw, 130px); }
  & .controls button { padding: 6px 12px; border: 0; border-radius: 7px; background: #e3e8f3; color: inherit; font: inherit; cursor: pointer; }
  & .controls [aria-pressed='true'] { background: #1668c9; color: #fff; }
}
@media (max-width: 720px) {
  .welcome { flex-direction: column-reverse; height: auto; }
  .welcome header { width: auto; }
  .welcome main { flex: none; height: 65vh; }
}`
