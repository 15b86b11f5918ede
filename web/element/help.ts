// The help sheet. It is DOM so that a screen reader can read it.
import { add, openDialog } from './dom.js';

const HELP: Record<string, Record<string, string>> = {
  Posing: {
    'Drag a hand or a foot': 'The limb follows. Pull a hand further, and the body leans',
    'Drag the hips': 'The knees bend',
    'Drag a bent elbow or knee': 'It swivels',
    'Pick the head, drag the eye': 'The head looks there',
    'Scroll while dragging': 'A longer or shorter chain',
    'Shift+click joints, then drag one': 'They move together, with their pins',
    'Right-click a joint': 'Pin it, or free it',
    'Drop or paste a photo': 'Trace it, or take its pose',
  },
  Drawings: {
    'Drop or paste a drawing': 'Give it bones, and pose it. Several pictures make a cut-out figure',
    B: 'Edit its bones, weights and pictures. Esc goes back to posing',
  },
  Props: {
    'Drag a prop': 'It slides over the floor, or on to a table. Hands that hold it go with it',
    'Its ring, arrows and square': 'Turn it, move it along an axis, scale it. Rotate tips it, and Place stretches it',
    'Arrows, D, Delete': 'Move the picked prop; put it down; remove it',
    'Drop a model with no skeleton': 'It becomes a prop',
  },
  Looking: {
    'Drag the background': 'Orbit',
    'Right-drag, or two fingers': 'Pan',
    'Scroll, pinch, + and –': 'Zoom',
    'F, and 1 to 6': 'Frame the figures; standard views',
  },
  Keys: {
    'M, R, I, P, G, B': 'Move, Rotate, IK, Pin, Place, draw bones',
    H: 'Pose a humanoid by six handles',
    'Alt, in a drag': 'Suspend Solid and Balance',
    '[ and ]': 'Pick the joint before, or after; with Shift, as well',
    Arrows: 'Move the picked joint; finely with Shift. With none, orbit; with Shift, pan',
    Enter: 'Pin the picked joint. In drawing, add a bone; in mapping, take the joint',
    Tab: 'Go through the toolbar and the panels',
    'Delete, Shift+Delete': 'Reset the joint, or its limb',
    'X, S, D': 'Flip; symmetry; drop to the ground',
    'Ctrl+C, Ctrl+V': 'Copy a pose; paste it, or a link',
    'Ctrl+Z, Ctrl+Shift+Z': 'Undo; redo',
    Esc: 'Take back the drag, or pick nothing. In another site, give the keys back to it',
  },
  Timeline: {
    'Space, K': 'Play; set a key',
    'Comma, full stop': 'Go to the key before, or after; with Shift, select it as well',
    'Shift+click, Shift+drag, Ctrl+A': 'Select several keys, or all',
    'Drag selected keys, or their grips': 'Move them; scale them',
    'Ctrl+C, Ctrl+V, X, Delete': 'Copy, paste, mirror or delete the selected keys',
    'Scroll, pinch, Z, Shift+Z': 'Zoom',
    'L, O': 'Loop; onion skins',
  },
};

export function showHelp(parent: ParentNode): void {
  const dialog = openDialog(parent, 'Help');
  for (const [title, rows] of Object.entries(HELP)) {
    add(dialog, 'h3', { textContent: title });
    const list = add(dialog, 'dl');
    for (const [action, result] of Object.entries(rows)) {
      add(list, 'dt', { textContent: action });
      add(list, 'dd', { textContent: result });
    }
  }
}
