// Draws what edges.frag found as smooth strokes: it blurs the edges, and inks where the blur is dense enough.
uniform sampler2D edges;
uniform vec2 origin;  // the picture's bottom left corner, in samples
uniform float samples_per_pixel;
uniform float sigma;  // of the blur, in samples
uniform int reach;    // in samples
uniform vec3 ink;

out vec4 pixel;

const float kLeastDensity = 0.36;

void main() {
  vec2 at = origin + gl_FragCoord.xy * samples_per_pixel;
  ivec2 nearest = ivec2(round(at));
  vec2 sum = vec2(0.0);
  for (int y = -reach; y < reach; ++y) {
    for (int x = -reach; x < reach; ++x) {
      ivec2 tap = nearest + ivec2(x, y);
      vec2 weights = texelFetch(edges, tap, 0).rg;
      if (weights == vec2(0.0)) continue;
      vec2 to_right = vec2(tap) + vec2(1.0, 0.5) - at;
      vec2 to_top = vec2(tap) + vec2(0.5, 1.0) - at;
      sum += weights * exp(-vec2(dot(to_right, to_right), dot(to_top, to_top)) / (2.0 * sigma * sigma));
    }
  }
  // The two sums go as the sine and the cosine of a line's direction, so this is 1 on an outline of any direction.
  float density = length(sum) / (2.507 * sigma);
  float density_per_pixel = kLeastDensity * min(1.45 * samples_per_pixel / sigma, 1.9);
  float stroke = clamp(0.5 + (density - kLeastDensity) / density_per_pixel, 0.0, 1.0);
  pixel = vec4(ink, max(stroke, textureLod(edges, at / vec2(textureSize(edges, 0)), 0.0).b));
}
