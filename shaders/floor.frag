// The floor alone, to blend over the plain or clear background of any pass.
#include "floor.glsl"
#include "lighting.glsl"

in vec2 position_clip;

uniform mat3 floor_to_world;  // from cells and a 1
uniform float line_pixels;

out vec4 pixel;

void main() {
  vec3 hit = clip_to_floor * vec3(position_clip, 1.0);
  vec2 at = hit.xy / hit.z;
  vec2 per_line = fwidth(at) * line_pixels;
  if (!(hit.z > 0.0)) discard;
  vec3 position = floor_to_world * vec3(at, 1.0);
  if (pass == kColor) {
    float grid = nearness(at) * (0.12 * lines(at, per_line) + 0.15 * lines(at / 5.0, per_line / 5.0));
    pixel = vec4(vec3(0.0), mix(grid, 1.0, 0.35 * shade(at)));
  } else if (pass == kToon) {
    pixel = vec4(0.25, 0.22, 0.4, 0.28 * smoothstep(0.4, 0.6, shade_at_level(at, 1.4)));
  } else if (pass == kLineArt || pass == kLineArtControlNet) {
    pixel = vec4(vec3(pass == kLineArt ? 0.0 : 1.0), 0.5 * nearness(at) * lines(at / 2.0, per_line / 2.0));
  } else if (pass == kDepth) {
    pixel = vec4(vec3(1.0 - 0.8 * depth_share(position)), 1.0);  // it fades on to black, behind the figures
  } else if (pass == kMask) {
    pixel = vec4(vec3(48.0 / 255.0), 1.0);
  } else {
    pixel = vec4(shaded(vec3(0.0), dot(eye_world - position, sky) < 0.0 ? -sky : sky, position, false), 1.0);
  }
}
