#pragma once

// A rig and its pose: skeletons, FK, handles, pins, keys, and the two one-off ways to solve a limb.
#include "base/error.h"
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "scene/clips.h"
#include "scene/key_selection.h"
#include "scene/keys.h"
#include "scene/long_turn.h"
#include "scene/mirror.h"
#include "scene/pose_operation.h"
#include "scene/reach.h"
#include "scene/scene.h"
