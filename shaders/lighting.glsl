// A key light that stands in the world, and a fill that follows the camera, so that no side of a figure is ever dark.
uniform mat3 view_axes;  // right, up and back, in the world
uniform vec3 eye_world;
uniform vec3 sky;
uniform vec3 key_world;
uniform vec2 depths;  // nearest and farthest
uniform int pass;     // colour, depth or normal
uniform vec4 onion_color;  // zero but for an onion skin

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

// The pixel for this pass.
vec3 shaded(vec3 albedo, vec3 normal, vec3 position, bool is_unlit) {
  if (pass == 2) return 0.5 + 0.5 * (normal * view_axes);
  if (onion_color.a > 0.0) albedo = onion_color.rgb;
  if (pass == 0) return to_srgb(is_unlit ? albedo : lit(albedo, normal));
  float away = (dot(eye_world - position, view_axes[2]) - depths.x) / (depths.y - depths.x);
  return vec3(1.0 - 0.8 * clamp(away, 0.0, 1.0));
}
