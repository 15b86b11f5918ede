export const HELP = `Usage: limber <command> <input>... [options]

An input is a file that Limber opens (glTF, GLB, VRM, VRMA, FBX, BVH, a zip or a saved scene),
a link, or the name of a built-in figure, such as mannequin.

Commands:
  convert    Writes each input in another format.
  retarget   Puts each input's motion on another humanoid.
               --onto <input>      The figure. Required.
               --in-place          Leaves out travel over the floor.
               --no-lock-feet      Does not keep planted feet still.
  pose       Poses each input.
               --preset <name>     A ready-made pose; "limber presets" lists them.
               --link <link>       The pose in a link.
  bake       Bakes IK handles into the clip's keys.
               --range <from:to>   Only these frames.
               --simplify          Keeps only the keys that are needed.
  openpose   Writes OpenPose's JSON for each input.
               --size <WxH>        The picture's size in pixels. Default: 1024x1024.
  presets    Lists the ready-made poses.

Options:
  -o, --out <path>     A file, or a folder for many inputs; - is the standard output.
                       Default: the current folder. With retarget, one file takes all the clips.
      --to <format>    glb, bvh, limber (a saved scene) or link.
                       Default: the extension of --out, or else glb.
      --clip <clip>    The input's clip to use, by name or by index from 0.
      --frame <n>      Shows this frame of the clip first.
      --root <folder>  Side files may be anywhere in this folder. Default: the model's own.
  -q, --quiet          Prints only warnings and errors.
  -h, --help           Prints this.
      --version        Prints the version.

Exit codes: 0 if all was done, 1 if any input failed, 2 if the command line is wrong.
`;
