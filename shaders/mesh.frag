#include "lighting.glsl"

in vec3 position_world;
in vec3 normal_world;
in vec2 texture_uv;
in vec4 vertex_color;
in float shown_weight;

uniform sampler2D base_texture;
uniform vec4 base_color;
uniform float alpha_cutoff;
uniform bool is_blended;
uniform bool is_unlit;
uniform int owner;

out vec4 pixel;

// From blue for none, through green and yellow, to red for all. The picture's own lines show through.
vec3 weight_color(float weight, vec3 albedo) {
  vec3 heat = clamp(vec3(4.0 * weight - 2.0, 2.0 - abs(4.0 * weight - 2.0), 2.0 - 4.0 * weight), 0.03, 0.9);
  float lightness = sqrt(dot(albedo, vec3(0.3, 0.6, 0.1)));
  return mix(lightness * vec3(0.16, 0.22, 0.5), heat * heat * (0.3 + 0.7 * lightness), smoothstep(0.0, 0.15, weight));
}

void main() {
  vec4 albedo = base_color * vertex_color * texture(base_texture, texture_uv);
  // This one always faces the viewer, whatever the winding or mirroring.
  vec3 face = cross(normalize(dFdx(position_world)), normalize(dFdy(position_world)));
  if (albedo.a < alpha_cutoff) discard;
  if (shown_weight > -0.5) albedo.rgb = weight_color(shown_weight, albedo.rgb);
  vec3 normal = normalize(dot(normal_world, normal_world) > 1e-12 ? normal_world : face);
  if (dot(normal, normalize(face)) < -0.3) normal = -normal;
  // A flat drawing has its own shading and its own lines.
  bool is_drawing = is_unlit && abs(normalize(face).z) > 0.9999;
  if (tells_owners()) {
    pixel = owned_pixel(owner, normal);
    if (pass == kSurface && is_drawing && all(lessThan(albedo.rgb, vec3(0.06)))) pixel.rgb = vec3(0.0);
    return;
  }
  vec3 color = pass == kToon && is_drawing ? to_srgb(albedo.rgb) : shaded(albedo.rgb, normal, position_world, is_unlit);
  pixel = vec4(color, is_blended ? albedo.a : opacity());
}
