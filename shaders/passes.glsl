// As Pass in src/viewer/editor/picture.h.
const int kColor = 0, kToon = 1, kLineArt = 2, kLineArtControlNet = 3, kDepth = 4, kNormal = 5, kNormalControlNet = 6,
          kMask = 7, kSurface = 9;

uniform int pass;
