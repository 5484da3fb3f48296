/** Turns antialiasing off for the page's canvases, since it is most of what a frame costs in software. */
export function dropAntialiasing(others: WebGLContextAttributes = {}): void {
  const { getContext } = HTMLCanvasElement.prototype
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, ...others, antialias: false })
  }
}
