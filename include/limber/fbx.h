#pragma once

// Turning FBX into a GLB for Loader. Limber must have been built with LIMBER_FILES.
#include "io/fbx/fbx.h"
#include "limber/files.h"
