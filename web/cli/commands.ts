// What each command does to a scene, through the package's public calls.
import type { Limber, Scene } from 'limber';
import { messageOf } from '../api/error.js';
import { clipIn, labelOf, openInput, stemOf } from './inputs.js';
import type { Format, Job } from './outputs.js';
import type { Report } from './report.js';
import type { Request } from './request.js';

export interface Context {
  limber: Limber;
  request: Request;
  report: Report;
}

/** Runs `work`, and names the input in any error. */
async function about<T>(input: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${labelOf(input)}: ${messageOf(cause)}`, { cause });
  }
}

async function open({ limber, request, report }: Context, input: string): Promise<Scene> {
  const scene = await openInput(limber, input, request.root);
  for (const warning of scene.warnings) report.problem(`warning: ${labelOf(input)}: ${warning}`);
  return scene;
}

/** Chooses the clip and the frame that were asked for. */
function cue(scene: Scene, { clip, frame, command }: Request): void {
  if (clip !== undefined) scene.activeClip = clipIn(scene, clip);
  if (scene.activeClip < 0 && (frame !== undefined || command === 'bake')) {
    if (scene.clips.length === 0) throw new Error('it has no clips');
    scene.activeClip = 0;
  }
  if (frame !== undefined) {
    const last = Math.round(scene.clips[scene.activeClip].duration * scene.fps);
    if (frame > last) throw new Error(`it has no frame ${frame}; the clip ends at frame ${last}`);
  }
  if (clip !== undefined || frame !== undefined) scene.setFrame(frame ?? 0);
}

/** The link's own skeleton takes the pose exactly, and any other humanoid as nearly as it can. */
function poseFromLink(limber: Limber, scene: Scene, link: string): void {
  using sent = limber.fromLink(link);
  if (sent.dress(scene)) scene.setPoseData(sent.getPoseData());
  else scene.setHumanoidPose(sent.getHumanoidPose());
}

async function addMotion(context: Context, figure: Scene, input: string, format: Format): Promise<void> {
  const { request, report } = context;
  using source = await open(context, input);
  if (source.clips.length === 0) throw new Error('it has no clips');
  const clips = request.clip === undefined ? [...source.clips.keys()] : [clipIn(source, request.clip)];
  for (const [done, clip] of clips.entries()) {
    // A file of one clip is usually named for its motion, and the clip for the program that wrote it.
    const stem = source.clips.length === 1 ? stemOf(input) : source.clips[clip].name;
    let name = stem;
    for (let copy = 2; figure.clips.some((taken) => taken.name === name); copy++) name = `${stem} ${copy}`;
    const added = await figure.retarget(source, {
      clip,
      name,
      inPlace: request['in-place'],
      lockFeet: !request['no-lock-feet'],
      onProgress: (fraction) => report.progress(labelOf(input), (done + fraction) / clips.length),
    });
    // With a clip active, a GLB would rest in that clip's first frame, and a VRM would lose its T-pose.
    if (done === 0 && format !== 'glb') figure.activeClip = added;
  }
}

async function edit({ limber, request, report }: Context, scene: Scene, input: string): Promise<void> {
  cue(scene, request);
  if (request.preset) scene.applyPreset(request.preset);
  if (request.link) poseFromLink(limber, scene, request.link);
  if (request.command !== 'bake') return;
  const { missedFrames } = await scene.bakeKeyframes({
    frameRange: request.range,
    simplify: request.simplify,
    onProgress: (fraction) => report.progress(labelOf(input), fraction),
  });
  if (missedFrames.length > 0)
    report.problem(`warning: ${labelOf(input)}: a handle first missed its goal at frame ${missedFrames[0]}.`);
}

function contentsOf({ request, report }: Context, scene: Scene, format: Format, input: string): Uint8Array | string {
  if (format === 'link') return `#${scene.toLink()}\n`;
  if (format === 'json') {
    const [width, height] = request.size;
    return `${JSON.stringify(scene.toOpenPose({ width, height }))}\n`;
  }
  const kind = format === 'limber' ? 'scene' : format;
  const motion = request.command === 'pose' || request.frame !== undefined ? 'pose' : 'auto';
  for (const { message, expected } of scene.exportOmissions(kind, { motion }))
    if (!expected) report.problem(`warning: ${labelOf(input)}: ${message}`);
  return scene.export(kind, { motion });
}

/** The contents of the job's file. */
export async function perform(context: Context, { inputs, format }: Job): Promise<Uint8Array | string> {
  const { onto } = context.request;
  const subject = onto ?? inputs[0];
  using scene = await about(subject, () => open(context, subject));
  for (const input of inputs)
    await about(input, () => (onto ? addMotion(context, scene, input, format) : edit(context, scene, input)));
  return await about(subject, () => Promise.resolve(contentsOf(context, scene, format, subject)));
}
