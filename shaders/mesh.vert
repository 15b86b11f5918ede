// Skins a vertex with up to eight bones. A rigid mesh has one bone, with all of the weight.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 first_bones;
layout(location = 5) in vec4 first_weights;
layout(location = 6) in vec4 second_bones;
layout(location = 7) in vec4 second_weights;

uniform mat4 world_to_clip;
uniform highp sampler2D bone_matrices;  // four texels a bone, 256 bones a row
uniform vec4 uv_change;  // added to the scale (xy) and the offset (zw)
uniform int first_bone;
uniform int bone_count;  // the most that any vertex has
uniform int weighted_bone;  // the one whose weights are shown, or -1

out vec3 position_world;
out vec3 normal_world;
out vec2 texture_uv;
out vec4 vertex_color;
out float shown_weight;  // negative if none is shown

mat4 weighted(vec4 bones, vec4 weights, int count) {
  mat4 sum = mat4(0.0);
  for (int k = 0; k < count; ++k) {
    int bone = first_bone + int(bones[k]);
    ivec2 at = ivec2(4 * (bone & 255), bone >> 8);
    sum += weights[k] * mat4(texelFetch(bone_matrices, at, 0), texelFetch(bone_matrices, at + ivec2(1, 0), 0),
                             texelFetch(bone_matrices, at + ivec2(2, 0), 0),
                             texelFetch(bone_matrices, at + ivec2(3, 0), 0));
  }
  return sum;
}

void main() {
  mat4 skin = weighted(first_bones, first_weights, min(bone_count, 4)) +
              weighted(second_bones, second_weights, bone_count - 4);
  vec4 world = skin * vec4(position, 1.0);
  position_world = world.xyz / world.w;  // w is the weights' sum, which is short of one past eight bones
  // Cofactors keep normals true under uneven scale. Their sign is settled in the fragment shader.
  mat3 linear = mat3(skin) / max(length(skin[0].xyz), 1e-20);
  normal_world = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1])) * normal;
  texture_uv = uv + uv * uv_change.xy + uv_change.zw;
  vertex_color = color;
  shown_weight = weighted_bone < 0 ? -1.0 : dot(first_weights, vec4(equal(ivec4(first_bones), ivec4(weighted_bone))));
  gl_Position = world_to_clip * vec4(position_world, 1.0);
}
