// Finds outlines, overlaps and creases. Red is the weight of a line between this sample and the one to its right, green
// that of one between it and the one above, and blue is a flat drawing's own ink.
uniform sampler2D surfaces;  // normals, and owners in alpha
uniform highp sampler2D depths;
// The change of stored depth over a length of the picture's shorter side is x + y * the stored depth.
uniform vec2 depth_per_side;
uniform int bevel_reach;  // half the widest rounded edge that counts as a crease, in samples

out vec4 pixel;

const float kOverlapWeight = 0.85;
const float kCreaseWeight = 0.6;

bool is_ink(vec4 surface) { return surface.a > 0.0 && surface.rgb == vec3(0.0); }

vec4 surface_at(ivec2 at) { return texelFetch(surfaces, clamp(at, ivec2(0), textureSize(surfaces, 0) - 1), 0); }

// A rounded edge between two flat faces gets one line, where the normal is half way from one face's to the other's.
float bevel(ivec2 at, ivec2 along, int reach, vec4 here, vec4 next) {
  vec4 before = surface_at(at - reach * along);
  vec4 after = surface_at(at + (reach + 1) * along);
  vec4 turn = after - before;
  vec4 middle = 0.5 * (before + after);
  if (before.a != here.a || after.a != here.a || dot(here - middle, turn) > 0.0 || dot(next - middle, turn) <= 0.0)
    return 0.0;
  float turn_of_faces = distance(surface_at(at - 2 * reach * along), before) +
                        distance(surface_at(at + (2 * reach + 1) * along), after);
  return smoothstep(0.3, 0.45, length(turn) - 4.0 * turn_of_faces);
}

// It looks at four samples in a row, and judges the gap between the middle two by the gaps on either side.
float edge(ivec2 at, ivec2 along) {
  vec4 here = texelFetch(surfaces, at, 0);
  vec4 next = texelFetch(surfaces, at + along, 0);
  if (is_ink(here) || is_ink(next)) return 0.0;
  if (here.a != next.a) return 1.0;
  if (here.a == 0.0) return 0.0;
  ivec2 first = max(at - along, 0);
  ivec2 last = min(at + 2 * along, textureSize(surfaces, 0) - 1);

  // On an unbroken surface, however steep or curved, a slope lies between those of its neighbours.
  vec4 z = vec4(texelFetch(depths, first, 0).r, texelFetch(depths, at, 0).r, texelFetch(depths, at + along, 0).r,
                texelFetch(depths, last, 0).r);
  vec3 slopes = z.yzw - z.xyz;
  float jump = abs(slopes.y - clamp(slopes.y, min(slopes.x, slopes.z), max(slopes.x, slopes.z)));
  float overlap = smoothstep(0.002, 0.006, jump / (depth_per_side.x + depth_per_side.y * z.y));

  // Normals are stored at half their length, so these are about half the angles, in radians.
  float turn_beside = min(distance(texelFetch(surfaces, first, 0).rgb, here.rgb),
                          distance(next.rgb, texelFetch(surfaces, last, 0).rgb));
  float crease = smoothstep(0.15, 0.33, distance(here.rgb, next.rgb) - 1.5 * turn_beside);
  if (here != next)
    crease = max(crease, max(bevel(at, along, bevel_reach, here, next), bevel(at, along, bevel_reach / 3, here, next)));
  return max(kOverlapWeight * overlap, kCreaseWeight * crease);
}

void main() {
  ivec2 at = min(ivec2(gl_FragCoord.xy), textureSize(surfaces, 0) - 2);
  pixel = vec4(edge(at, ivec2(1, 0)), edge(at, ivec2(0, 1)), is_ink(texelFetch(surfaces, at, 0)), 1.0);
}
