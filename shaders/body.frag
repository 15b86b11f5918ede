// The smooth union of the bones, as src/mesh/distance_field.cpp has it: a solid in 3D, an outlined shape in 2D.
#include "body.glsl"
#include "lighting.glsl"

in vec2 slope;
flat in ivec2 bones;

uniform float radius;
uniform float smoothness;
uniform float focal_pixels;
uniform float pixel_ratio;
uniform float flat_depth;  // of the plane in 2D; zero in 3D
uniform mat4 world_to_clip;


out vec4 pixel;

const vec3 kClay = vec3(0.33, 0.42, 0.58);

vec3 away_from(vec3 from, vec3 to, vec3 point) {
  vec3 bone = to - from;
  return point - from - bone * clamp(dot(point - from, bone) / max(dot(bone, bone), 1e-30), 0.0, 1.0);
}

// The gradient, and the distance.
vec4 field(vec3 point) {
  vec4 least = vec4(0.0, 0.0, 1.0, 1e30);
  for (int i = bones.x; i < bones.y; i += 2) {
    vec3 away = away_from(texel(i).xyz, texel(i + 1).xyz, point);
    float gap = length(away);
    float overlap = max(1.0 - abs(gap - least.w) / smoothness, 0.0);
    float share = gap < least.w ? 1.0 - 0.5 * overlap : 0.5 * overlap;
    least = vec4(mix(least.xyz, away / max(gap, 1e-30), share), min(gap, least.w) - 0.25 * overlap * overlap * smoothness);
  }
  return least - vec4(0.0, 0.0, 0.0, radius);
}

// The figure that has the nearest bone.
int owner_at(vec3 point) {
  vec2 nearest = vec2(1e30, 0.0);
  for (int i = bones.x; i < bones.y; i += 2) {
    vec4 from = texel(i);
    float gap = length(away_from(from.xyz, texel(i + 1).xyz, point));
    if (gap < nearest.x) nearest = vec2(gap, from.w);
  }
  return int(nearest.y);
}

// The stretch of a ray that passes within reach of any bone; backwards if none does.
vec2 stretch(vec3 ray) {
  float reach = radius + smoothness;
  vec2 ends = vec2(1e30, 0.0);
  for (int i = bones.x; i < bones.y; i += 2) {
    vec3 from = texel(i).xyz;
    vec3 to = texel(i + 1).xyz;
    vec2 along = vec2(dot(from, ray), dot(to, ray));
    vec3 start = from - ray * along.x;
    vec3 bone = to - ray * along.y - start;
    if (length(start + bone * clamp(-dot(start, bone) / max(dot(bone, bone), 1e-30), 0.0, 1.0)) > reach) continue;
    ends = vec2(min(ends.x, min(along.x, along.y) - reach), max(ends.y, max(along.x, along.y) + reach));
  }
  return ends;
}

void main() {
  float pixels_per_radian = focal_pixels * pixel_ratio;
  if (flat_depth > 0.0) {
    float outside = field(vec3(slope, -1.0) * flat_depth).w * pixels_per_radian / flat_depth;
    vec3 color = mix(kClay * 0.85, vec3(0.024, 0.02, 0.033), clamp(outside + 2.0 * pixel_ratio + 0.5, 0.0, 1.0));
    pixel = vec4(shaded(color, view_axes[2], eye_world, true), clamp(0.5 - outside, 0.0, 1.0) * opacity());
    if (tells_owners()) {
      if (outside > 0.0) discard;
      pixel = owned_pixel(owner_at(vec3(slope, -1.0) * flat_depth), view_axes[2]);
    }
    gl_FragDepth = 0.5;
    return;
  }

  // A ray that misses by less than a pixel shows the nearest that it came, faded, which smooths the outline.
  vec3 ray = normalize(vec3(slope, -1.0));
  vec2 ends = stretch(ray);
  float travelled = max(ends.x, 0.1 * radius);
  float nearest_at = travelled;
  vec4 nearest = vec4(0.0, 0.0, 1.0, 1.0);
  for (int steps = 0; steps < 64 && travelled < ends.y && nearest.w > 0.05; ++steps) {
    vec4 here = field(ray * travelled);
    float pixel_size = travelled / pixels_per_radian;
    if (here.w < nearest.w * pixel_size) {
      nearest = vec4(here.xyz, here.w / pixel_size);
      nearest_at = travelled;
    }
    travelled += max(here.w, 0.5 * pixel_size);
  }
  if (nearest.w >= 1.0) discard;
  vec3 position = eye_world + view_axes * ray * nearest_at;
  pixel = vec4(shaded(kClay, view_axes * normalize(nearest.xyz), position, false), min((1.0 - nearest.w) / 0.95, 1.0));
  pixel.a *= opacity();
  if (tells_owners()) {
    if (nearest.w > 0.5) discard;
    pixel = owned_pixel(owner_at(ray * nearest_at), view_axes * normalize(nearest.xyz));
  }
  vec4 clip = world_to_clip * vec4(position, 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
