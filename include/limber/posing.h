#pragma once

// What the viewer does to a scene: its built-in figures, drags, presets, props, rig edits, and undo.
#include "figures/figures.h"
#include "limber/scene.h"
#include "posing/body_edits.h"
#include "posing/drag.h"
#include "posing/edit_session.h"
#include "posing/floor.h"
#include "posing/placement.h"
#include "posing/presets.h"
#include "posing/props.h"
#include "posing/skeleton_edits.h"
