// The background, with a grid on the floor (in 2D, on the wall) and the figures' shadow.
#include "floor.glsl"
#include "srgb.glsl"

in vec2 position_clip;

uniform bool has_floor;
uniform vec4 clip_to_picture;  // scale and shift, to pixels from the middle of the whole picture
uniform vec2 picture_size;
uniform bool is_light;
uniform vec4 flat_color;  // takes the place of the gradient where its alpha is 1
uniform sampler2D reference;
uniform float reference_opacity;
uniform vec4 reference_box;  // the middle and the size of what it fits in, in those pixels

out vec4 pixel;

void main() {
  vec2 in_picture = position_clip * clip_to_picture.xy + clip_to_picture.zw;
  float glow = 1.0 - smoothstep(0.0, 1.5, length(2.0 * in_picture / picture_size - vec2(0.0, 0.1)));
  vec3 color = is_light ? mix(vec3(0.815, 0.83, 0.865), vec3(0.935, 0.94, 0.955), glow)
                        : mix(vec3(0.125, 0.135, 0.165), vec3(0.215, 0.23, 0.275), glow);
  color = mix(color, flat_color.rgb, flat_color.a);
  if (reference_opacity > 0.0) {
    vec2 size = vec2(textureSize(reference, 0));
    vec2 uv = (in_picture - reference_box.xy) * vec2(1.0, -1.0) / size;
    uv *= max(size.x / reference_box.z, size.y / reference_box.w);
    vec4 image = texture(reference, 0.5 + uv);
    if (max(abs(uv.x), abs(uv.y)) < 0.5) color = mix(color, to_srgb(image.rgb), image.a * reference_opacity);
  }

  vec3 hit = clip_to_floor * vec3(position_clip, 1.0);
  vec2 at = hit.xy / hit.z;
  vec2 per_pixel = fwidth(at);
  if (has_floor && hit.z > 0.0) {
    float near = nearness(at);
    color += (is_light ? -0.9 : 1.0) * near * (0.02 + 0.055 * lines(at, per_pixel) + 0.07 * lines(at / 5.0, per_pixel / 5.0));
    color *= 1.0 - (is_light ? 0.24 : 0.42) * shade(at);
  }
  // A little noise keeps the dark gradient from banding.
  float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837))));
  pixel = vec4(color + (1.0 - flat_color.a) * (noise - 0.5) / 255.0, 1.0);
}
