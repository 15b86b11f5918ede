#pragma once

// Putting one humanoid's motion on another.
#include "limber/scene.h"
#include "retargeting/retarget.h"
