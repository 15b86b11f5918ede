import 'limber/element';
import type { Tool } from 'limber/element';
import { type KeyboardEvent, StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';

const TOOLS: Tool[] = ['move', 'rotate', 'body'];
const FIRST_POSE = JSON.stringify({ joints: [{ joint: 'rightUpperArm', rotation: [0, 0, 70] }] });

function Editor() {
  const [tool, setTool] = useState<Tool>('move');
  const [selection, setSelection] = useState<readonly number[]>([]);
  const [steps, setSteps] = useState([FIRST_POSE]);
  const [names, setNames] = useState<string[]>([]);
  const [isNight, setNight] = useState(false);

  const undo = (): void => setSteps((before) => before.slice(0, Math.max(before.length - 1, 1)));
  // This editor keeps the history, so the viewer's own must not get the keys for undo and redo.
  const takeUndoKeys = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || !/^[yz]$/i.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'z') undo();
  };

  return (
    <>
      <limber-viewer
        className={isNight ? 'night' : ''}
        figure="mannequin"
        tool={tool}
        selection={selection}
        poseData={steps.at(-1)}
        onKeyDownCapture={takeUndoKeys}
        onload={({ currentTarget }) => setNames(currentTarget.scene.joints.map(({ name }) => name))}
        ontoolchange={({ detail }) => setTool(detail.tool)}
        onselect={({ detail }) => setSelection(detail.selection)}
        onchange={({ currentTarget: { poseData } }) => setSteps((before) => [...before, poseData])}
      >
        <div slot="toolbar">
          {TOOLS.map((name) => (
            <button key={name} aria-pressed={name === tool} onClick={() => setTool(name)}>
              {name}
            </button>
          ))}
          <button disabled={steps.length === 1} onClick={undo}>
            undo
          </button>
        </div>
      </limber-viewer>
      <form>
        <label>
          Joint{' '}
          <select
            value={selection.at(-1) ?? ''}
            onChange={({ target: { value } }) => setSelection(value ? [Number(value)] : [])}
          >
            <option value="">None</option>
            {names.map((name, joint) => (
              <option key={joint} value={joint}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label>
          <input type="checkbox" checked={isNight} onChange={({ target }) => setNight(target.checked)} /> Night colours
        </label>
      </form>
    </>
  );
}

createRoot(document.querySelector('main') as HTMLElement).render(
  <StrictMode>
    <Editor />
  </StrictMode>,
);
