// A key light that stands in the world, and a fill that follows the camera, so that no side of a figure is ever dark.
uniform mat3 view_axes;  // right, up and back, in the world
uniform vec3 eye_world;
uniform vec3 sky;
uniform vec3 key_world;
uniform vec2 depths;  // nearest and farthest
uniform vec4 onion_color;  // zero but for an onion skin

#include "passes.glsl"
#include "srgb.glsl"

vec3 lit(vec3 albedo, vec3 normal) {
  vec3 n = normal * view_axes;
  float diffuse = smoothstep(-0.3, 1.0, dot(normal, key_world));
  float unlit_side = 0.5 - 0.5 * dot(key_world, view_axes[2]);
  float fill = max(dot(n, normalize(vec3(0.45, 0.2, 0.85))), 0.0) * (0.1 + 0.4 * unlit_side);
  float rim = pow(1.0 - clamp(n.z, 0.0, 1.0), 3.0) * smoothstep(-0.4, 0.8, dot(n.xy, vec2(0.8, 0.5)));
  float sheen = pow(max(dot(normal, normalize(key_world + view_axes[2] * 1.001)), 0.0), 36.0);
  vec3 ambient = mix(vec3(0.13, 0.105, 0.095), vec3(0.22, 0.24, 0.29), 0.5 + 0.5 * dot(normal, sky));
  return albedo * (ambient + vec3(0.8, 0.77, 0.72) * diffuse + vec3(0.9, 0.95, 1.1) * fill) +
         vec3(0.07, 0.09, 0.14) * rim + 0.07 * sheen;
}

float opacity() { return onion_color.a > 0.0 ? onion_color.a : 1.0; }

// Two flat tones, and a cool one for the shade.
vec3 toon_lit(vec3 albedo, vec3 normal) {
  float light = smoothstep(0.27, 0.3, dot(normal, key_world));
  return albedo * mix(vec3(0.56, 0.5, 0.64), vec3(1.08, 1.05, 1.0), light);
}

// 0 at the nearest point, and 1 at the farthest.
float depth_share(vec3 position) {
  return max((dot(eye_world - position, view_axes[2]) - depths.x) / (depths.y - depths.x), 0.0);
}

// The pixel for this pass.
vec3 shaded(vec3 albedo, vec3 normal, vec3 position, bool is_unlit) {
  if (onion_color.a > 0.0) albedo = onion_color.rgb;
  if (pass == kColor) return to_srgb(is_unlit ? albedo : lit(albedo, normal));
  if (pass == kToon) return to_srgb(toon_lit(albedo, normal));
  if (pass == kDepth) return vec3(1.0 - 0.8 * min(depth_share(position), 1.0));
  if (pass == kLineArt || pass == kLineArtControlNet) return vec3(pass == kLineArt ? 1.0 : 0.0);
  return 0.5 + vec3(pass == kNormalControlNet ? -0.5 : 0.5, 0.5, 0.5) * (normal * view_axes);
}

// Red, green, blue, yellow, magenta, cyan, white, and then darker mixes. No two owners have the same.
vec3 mask_color(int owner) {
  int code = owner == 2 ? 4 : owner == 3 ? 3 : owner + 1;
  // The code's bits are dealt to the channels in turn.
  ivec3 steps = ivec3(0);
  for (int bit = 0; bit < 7; ++bit) steps |= (ivec3(code) >> (3 * bit + ivec3(0, 1, 2)) & 1) << bit;
  // A channel's steps are 0, 255, 128, 64, 192, 32 and so on, each in the widest gap that is left.
  ivec3 levels = ivec3(0);
  for (int bit = 0; bit < 7; ++bit) levels |= ((steps - 1) >> bit & 1) << (7 - bit);
  return vec3(greaterThan(steps, ivec3(0))) * mix(vec3(levels) / 255.0, vec3(1.0), equal(steps, ivec3(1)));
}

// These passes tell whose each pixel is, so nothing in them may be blended.
bool tells_owners() { return pass == kMask || pass == kSurface; }

// Owners are numbered from 0: the figures, and then the props.
vec4 owned_pixel(int owner, vec3 normal) {
  if (pass == kMask) return vec4(mask_color(owner), 1.0);
  return vec4(0.5 + 0.5 * (normal * view_axes), float(owner % 255 + 1) / 255.0);
}
