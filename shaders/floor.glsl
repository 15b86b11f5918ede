// The grid on the floor (in 2D, on the wall), and the figures' shadow.
uniform mat3 clip_to_floor;  // homogeneous; floor units are grid cells, from a line near the figures
uniform vec2 fade_centre;
uniform float fade_radius;
uniform vec3 shadow_area;  // centre and half size, on the floor; no size, no shadow
uniform sampler2D shadow;

float lines(vec2 at, vec2 per_pixel) {
  vec2 away = abs(fract(at - 0.5) - 0.5) / per_pixel;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.1, 0.35, max(per_pixel.x, per_pixel.y)));
}

// From 1 under the figures to 0 far from them.
float nearness(vec2 at) { return 1.0 - smoothstep(0.15, 1.0, length(at - fade_centre) / fade_radius); }

// Coarser levels are blurrier.
float shade_at_level(vec2 at, float level) {
  vec2 uv = (at - shadow_area.xy) / shadow_area.z;
  return max(abs(uv.x), abs(uv.y)) < 1.0 ? textureLod(shadow, 0.5 + 0.5 * uv, level).r : 0.0;
}

// Between them, two levels make a penumbra.
float shade(vec2 at) { return 0.4 * shade_at_level(at, 1.3) + 0.6 * shade_at_level(at, 2.8); }
