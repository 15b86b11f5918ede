// Pixel for pixel. WebGL cannot blit to a canvas that is anti-aliased.
uniform sampler2D source;

out vec4 pixel;

void main() { pixel = texelFetch(source, ivec2(gl_FragCoord.xy), 0); }
