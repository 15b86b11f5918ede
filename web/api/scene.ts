// The calls that `limber` has and `limber/solver` has not.
import type { ExportFormat, ExportMotion, ExportNames, ExportOptions, MainModule } from '#wasm/limber.js';
import type { CreateCharacter } from '../three/character-core.js';
import * as read from './arguments.js';
import { BindingScene } from './binding-scene.js';
import { characterOn, linkGameCode } from './character.js';
import type * as Api from './file-types.js';
import { deeplyFrozen, sceneOf } from './joints.js';
import { loadNative, nativeFromLink } from './load.js';
import { warnOnce } from './misspelt.js';
import type { PropName } from './prop-types.js';
import { retarget } from './retarget.js';
import { numbersOfShape } from './shape.js';
import { solverOn } from './solver-scene.js';
import type { Native } from './wasm.js';

export class Scene extends BindingScene implements Api.Scene {
  #nativeOf(other: unknown, what: string): Native.Scene {
    if (!(other instanceof Scene) || other.wasm !== this.wasm) read.refuse(what, 'a scene from the same init()', other);
    return other.native;
  }

  clone(): Scene {
    return new Scene(this.wasm, this.wasm.cloneScene(this.native));
  }

  add(other: Api.Scene): void {
    this.keepingJoints(() => this.wasm.addScene(this.native, this.#nativeOf(other, 'other')));
  }

  retarget(source: Api.Scene, options?: Api.RetargetOptions): Promise<number> {
    const nativeSource = (): Native.Scene => this.#nativeOf(source, 'source');
    return retarget(this.wasm, () => this.native, nativeSource, options);
  }

  toLink(): string {
    return this.wasm.toLink(this.native);
  }

  dress(model: Api.Scene): boolean {
    return this.wasm.dress(this.native, this.#nativeOf(model, 'model'));
  }

  get missingModels(): string[] {
    return [...new Set(this.wasm.missingModels(this.native))];
  }

  #exportRequest(format: unknown, options: unknown): [ExportFormat, ExportOptions] {
    const { motion, names } = read.options(options, 'options', ['motion', 'names']);
    const isIndex = typeof motion === 'number';
    if (isIndex && motion < 0) read.refuse('motion', "a clip's index", motion);
    return [
      read.oneOf<ExportFormat>(this.wasm.ExportFormat)(format, 'format'),
      {
        motion: read.oneOf<ExportMotion>(this.wasm.ExportMotion)(isIndex ? 'clip' : (motion ?? 'auto'), 'motion'),
        clip: isIndex ? read.integer(motion, 'motion') : -1,
        names: read.oneOf<ExportNames>(this.wasm.ExportNames)(names ?? 'own', 'names'),
      },
    ];
  }

  export(format: Api.ExportFormat, options?: Api.ExportOptions): Api.FileBytes {
    return this.wasm.exportScene(this.native, ...this.#exportRequest(format, options)) as Api.FileBytes;
  }

  exportOmissions(format: Api.ExportFormat, options?: Api.ExportOptions): Api.Omission[] {
    return this.wasm.exportOmissions(this.native, ...this.#exportRequest(format, options)) as Api.Omission[];
  }

  skinnedPositions(): Float32Array {
    return this.wasm.skinnedPositions(this.native);
  }

  distanceField(points: ArrayLike<number>, options?: Api.FieldOptions): Float32Array {
    const { radius, smoothness } = read.options(options, 'options', ['radius', 'smoothness']);
    const numbers = Float32Array.from(read.numbers(points, 'points'));
    // Pairs that are read as triples have a z that varies, which points in a plane have not.
    const mayBePairs = numbers.length % 6 === 0 && this.dimensions === '2D';
    if (mayBePairs && numbers.some((value, i) => i % 3 === 2 && value !== numbers[2]))
      warnOnce('distanceField() reads its points as x y z, in 2D too. If these are x y pairs, give each a z of 0.');
    const radii = read.isList(radius) ? Float32Array.from(read.numbers(radius, 'radius')) : undefined;
    if (radii?.length === 0) read.refuse('radius', 'a number, or one for each joint', radius);
    return this.wasm.distanceField(
      this.native,
      numbers,
      radii ? undefined : read.optional(read.number, radius, 'radius'),
      read.optional(read.number, smoothness, 'smoothness'),
      radii ?? new Float32Array(),
    );
  }
}

function presetsOf(wasm: MainModule): Api.Limber['presets'] {
  const body = wasm.bodyPresets();
  const groups = {} as Record<Api.PresetGroup, string[]>;
  wasm.bodyPresetGroups().forEach((group, p) => (groups[group as Api.PresetGroup] ??= []).push(body[p]));
  return { body, hands: wasm.handShapes(), groups };
}

export function limberOn(wasm: MainModule): Api.Limber {
  const wrap = (native: Native.Scene | null): Scene => new Scene(wasm, native as Native.Scene);
  const createCharacter: CreateCharacter<Scene> = (code, skeleton, names, flesh) => {
    linkGameCode(wasm, code);
    const native = sceneOf(wasm, skeleton, wasm.Dimensions.three);
    try {
      return { core: characterOn(wasm, native, names, flesh), scene: wrap(native) };
    } catch (error) {
      native.delete();
      throw error;
    }
  };
  return {
    ...{ createCharacter }, // For limber/three, and not public.
    ...solverOn(wasm, (native) => (wasm.nameBones(native), wrap(native))),
    presets: deeplyFrozen(presetsOf(wasm)),
    figure(name: unknown, shape?: unknown) {
      const which = read.string(name, 'figure');
      const numbers = read.optional(numbersOfShape, shape, 'shape');
      return wrap(numbers ? wasm.shapedFigure(which, numbers) : wasm.figure(which));
    },
    props: deeplyFrozen(wasm.builtInProps()) as readonly PropName[],
    fromLink: (link) => wrap(nativeFromLink(wasm, link)),
    load: async (file, options) => wrap(await loadNative(wasm, file, options)),
  };
}
