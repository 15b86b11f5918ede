#pragma once

#include "viewer/panels/ui.h"

// The Picture panel's rows for moving pictures.
namespace limber::viewer {

/// Chooses between a still picture and the formats that move.
void draw_format_row(const Ui& ui);
/// Says what stands in the plan's way, if anything does, with a button that helps.
void draw_movie_obstacle(const Ui& ui, const MoviePlan& plan);
/// The range, the frame rate, the loop, and what the format changes of the frame's settings.
void draw_movie_rows(const Ui& ui, const MoviePlan& plan);
/// Such as "80 frames, 2.7 s".
std::string length_of(const MoviePlan& plan);

}  // namespace limber::viewer
