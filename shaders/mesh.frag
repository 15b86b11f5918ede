#include "lighting.glsl"

in vec3 position_world;
in vec3 normal_world;
in vec2 texture_uv;
in vec4 vertex_color;

uniform sampler2D base_texture;
uniform vec4 base_color;
uniform float alpha_cutoff;
uniform bool is_blended;
uniform bool is_unlit;

out vec4 pixel;

void main() {
  vec4 albedo = base_color * vertex_color * texture(base_texture, texture_uv);
  // This one always faces the viewer, whatever the winding or mirroring.
  vec3 face = cross(normalize(dFdx(position_world)), normalize(dFdy(position_world)));
  if (albedo.a < alpha_cutoff) discard;
  vec3 normal = normalize(dot(normal_world, normal_world) > 1e-12 ? normal_world : face);
  if (dot(normal, normalize(face)) < -0.3) normal = -normal;
  pixel = vec4(shaded(albedo.rgb, normal, position_world, is_unlit), is_blended ? albedo.a : opacity());
}
