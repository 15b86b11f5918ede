#pragma once

// Reading and writing glTF, VRM, BVH and saved scenes. Limber must have been built with LIMBER_FILES.
#include "io/export.h"
#include "io/loader.h"
#include "io/read_prop.h"
#include "limber/scene.h"
