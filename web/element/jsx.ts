// <limber-viewer> in JSX. It imports nothing of React's, so a program that lacks React compiles too.
import type { Camera, JointRef } from '../api/types.js';
import type { LimberViewer, LimberViewerEvents } from './types.js';

type Settings = Pick<
  LimberViewer,
  | 'src'
  | 'figure'
  | 'pose'
  | 'dimensions'
  | 'ui'
  | 'readonly'
  | 'alt'
  | 'loading'
  | 'theme'
  | 'page'
  | 'detector'
  | 'tool'
  | 'poseData'
  | 'menuItems'
  | 'savedPoses'
> & { selection: readonly JointRef[]; camera: Camera };

/** The element's own properties, and a listener for each of its events, such as `onchange` and `ontoolchange`. */
export type LimberViewerProps = { [Name in keyof Settings]?: Settings[Name] | undefined } & {
  [Type in keyof LimberViewerEvents as `on${Type}`]?:
    ((event: LimberViewerEvents[Type] & { currentTarget: LimberViewer }) => void) | undefined;
};

/* eslint-disable @typescript-eslint/no-empty-object-type, @typescript-eslint/no-namespace, @typescript-eslint/no-unused-vars */
declare module 'react' {
  // These merge with React's own, and stand in for them where it is not installed.
  interface HTMLAttributes<T> {}
  interface RefAttributes<T> {}

  namespace JSX {
    interface IntrinsicElements {
      'limber-viewer': HTMLAttributes<LimberViewer> & RefAttributes<LimberViewer> & LimberViewerProps;
    }
  }
}
