// The properties by which a page controls the element. They can be set at any time, and setting one fires no event.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import * as read from '../api/arguments.js';
import { jointIn } from '../api/joints.js';
import { readCamera } from '../api/solver-scene.js';
import type { Camera, CameraInfo, JointRef } from '../api/types.js';
import { nameIn } from '../api/wasm.js';
import type { Mount } from './mount.js';
import type { Tool } from './types.js';

const TOOLS: readonly Tool[] = ['move', 'rotate', 'ik', 'pin', 'place', 'body', 'draw', 'map'];
const readTool = read.oneOf(Object.fromEntries(TOOLS.map((tool) => [tool, tool])));
const readJointRef: read.Read<JointRef> = (value, what) =>
  typeof value === 'string' ? value : read.integer(value, what);

/** Until there is something to frame: it would show a person who stands at the origin. */
const FIRST_CAMERA: Camera = { position: [0, 0.9, 4.6], target: [0, 0.9, 0], focalLength: 50 };
const NO_POSE = '{"joints":[]}';

/** What belongs to one scene, in the order in which it is applied. */
interface Asked {
  poseData?: string;
  selection?: JointRef[];
  camera?: Camera | null;
}

const areEqual = (a: readonly number[], b: readonly number[]): boolean => String(a) === String(b);

export class Controlled {
  readonly #shown: () => Mount | undefined;
  /** Stands for the newest load, until its scene is there or it has failed. */
  #load: object | undefined;
  #tool: Tool = 'move';
  /** For the scene that is on its way. */
  #waiting: Asked = {};
  /** Set in this task. A framework sets its properties in any order, so they may be meant for a `src` that follows. */
  #recent: Asked = {};
  #selection: readonly number[] = Object.freeze([]);
  #lastCamera = '';

  /** `shown` gives the viewer while it shows a scene. */
  constructor(shown: () => Mount | undefined) {
    this.#shown = shown;
  }

  get tool(): Tool {
    const mount = this.#shown();
    return mount ? toolOf(mount) : this.#tool;
  }

  set tool(value: unknown) {
    this.#tool = readTool(value ?? 'move', 'tool');
    const mount = this.#shown();
    if (mount) this.applyTool(mount);
  }

  /** The same frozen list until it changes. */
  get selection(): readonly number[] {
    const mount = this.#shown();
    const asked = this.#waiting.selection?.filter((joint) => typeof joint === 'number');
    const joints = asked ?? mount?.wasm.selectedJoints(mount.viewer) ?? [];
    if (!areEqual(joints, this.#selection)) this.#selection = Object.freeze(joints);
    return this.#selection;
  }

  set selection(value: unknown) {
    this.#ask({ selection: read.listOf(readJointRef)(value ?? [], 'selection') });
  }

  get poseData(): string {
    return this.#waiting.poseData ?? this.#shown()?.scene.getPoseData() ?? NO_POSE;
  }

  set poseData(value: unknown) {
    if (value !== undefined && value !== null) this.#ask({ poseData: read.string(value, 'poseData') });
  }

  get camera(): CameraInfo {
    const mount = this.#shown();
    return readCamera(this.#waiting.camera ?? mount?.wasm.shownCamera(mount.viewer) ?? FIRST_CAMERA, 'camera');
  }

  set camera(value: unknown) {
    this.#ask({ camera: read.optional(readCamera, value, 'camera') ?? null });
  }

  /** Whether `pose` has only been given a link that the viewer shows already. */
  isShowing(link: string): boolean {
    const mount = this.#shown();
    const fragment = link.replace(/^.*#/s, '');
    if (!mount || mount.echoes.take(fragment)) return mount !== undefined;
    try {
      return !this.#load && fragment === mount.viewer.toLink(undefined);
    } catch {
      return false; // This scene is too large for a link.
    }
  }

  /** Call when the attributes come to name another scene. */
  expectScene(): void {
    this.#waiting = { ...this.#recent, ...this.#waiting };
  }

  /** Gives what endLoad() takes. */
  beginLoad(): object {
    this.#shown()?.echoes.forget();
    return (this.#load = {});
  }

  /** Call before the viewer ends, which only the tool outlives. */
  keepTool(): void {
    this.#tool = this.tool;
  }

  /** After the newest load, gives the scene what was set for it. What does not fit goes to `report`. */
  endLoad(load: object, report: (error: unknown) => void): void {
    const mount = this.#shown();
    if (!mount || load !== this.#load) return;
    this.takeCameraMove(mount);
    this.#load = undefined;
    const { poseData, selection, camera } = this.#waiting;
    this.#waiting = {};
    for (const asked of [{ poseData }, { selection }, { camera }]) {
      try {
        this.#applyTo(mount, asked);
      } catch (error) {
        report(error);
      }
    }
  }

  /** Whether the tool has changed since the page last set it or was told of it. */
  takeToolChange(mount: Mount): boolean {
    const before = this.#tool;
    return (this.#tool = toolOf(mount)) !== before;
  }

  /** The same for the camera, whose moves in a load are part of that. */
  takeCameraMove(mount: Mount): boolean {
    const before = this.#lastCamera;
    return (this.#lastCamera = JSON.stringify(mount.wasm.shownCamera(mount.viewer))) !== before && !this.#load;
  }

  #ask(asked: Asked): void {
    const mount = this.#shown();
    const isEcho = asked.poseData !== undefined && mount?.echoes.take(asked.poseData);
    if (!mount || this.#load) return void (isEcho || Object.assign(this.#waiting, asked));
    if (!isEcho) this.#applyTo(mount, asked);
    Object.assign(this.#recent, asked);
    queueMicrotask(() => (this.#recent = {}));
  }

  /** Call when a viewer first shows a scene. */
  applyTool(mount: Mount): void {
    if (toolOf(mount) !== this.#tool)
      mount.quietly(() => mount.wasm.setTool(mount.viewer, mount.wasm.Tool[this.#tool]));
  }

  /** A value that the viewer has already is left alone, as setting it would end the user's drag. */
  #applyTo(mount: Mount, { poseData, selection, camera }: Asked): void {
    const { wasm, viewer, scene } = mount;
    if (poseData !== undefined && poseData !== scene.peekPoseData()) scene.setPoseData(poseData);
    if (selection) {
      const joints = [...new Set(read.listOf(jointIn(viewer.scene() as NativeScene))(selection, 'selection'))];
      if (!areEqual(joints, wasm.selectedJoints(viewer))) mount.quietly(() => wasm.selectJoints(viewer, joints));
    }
    if (camera !== undefined && JSON.stringify(camera) !== JSON.stringify(wasm.shownCamera(viewer))) {
      scene.camera = camera ?? undefined;
      this.takeCameraMove(mount);
    }
  }
}

const toolOf = ({ wasm, viewer }: Mount): Tool => nameIn(wasm.Tool, wasm.toolOf(viewer));

/** React gives an element that is not yet defined its properties as attributes, and a server can give nothing else. */
export function valueOfAttribute(name: 'tool' | 'selection' | 'posedata', text: string | null): unknown {
  if (name === 'tool') return TOOLS.find((tool) => tool === text?.toLowerCase());
  if (name === 'posedata' || !text) return text || undefined;
  return text.split(',').map((joint) => (/^\s*\d+\s*$/.test(joint) ? Number(joint) : joint.trim()));
}
