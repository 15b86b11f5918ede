// Runs in a page, and times frames of dragging on its main thread.

/** Adds up the time spent in pointer listeners and animation frames, whoever's they are. */
export function meterPage() {
  window.busy = 0;
  window.metered = (work) => {
    const start = performance.now();
    work();
    window.busy += performance.now() - start;
  };
  window.nextFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => window.nextFrame((time) => window.metered(() => callback(time)));
  /** The mean over a round of frames, in each of which the pointer has moved on round a circle. */
  window.timeDrag = async (target, [x, y], frames = 60) => {
    window.busy = 0;
    for (let frame = 0; frame < frames; frame++) {
      const angle = (2 * Math.PI * frame) / frames;
      const at = { clientX: x - 24 + 12 * Math.cos(angle), clientY: y + 12 * Math.sin(angle), pointerId: 1 };
      const event = new PointerEvent('pointermove', at);
      window.metered(() => target.dispatchEvent(event));
      await new Promise((done) => window.nextFrame(() => setTimeout(done, 25))); // time for the GPU's queue to empty
    }
    return window.busy / frames;
  };
}
