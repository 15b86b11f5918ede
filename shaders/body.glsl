// A tile is one texel: its column, its row, where its bones begin and how many it has. A bone is two: its ends,
// in view space, each with the number of its figure.
uniform highp sampler2D tiles;

vec4 texel(int index) { return texelFetch(tiles, ivec2(index & 2047, index >> 11), 0); }
