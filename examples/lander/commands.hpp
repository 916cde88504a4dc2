#pragma once

namespace lander {

/// Each takes its own arguments, after a first that is passed over, and returns the status to exit with.
int fly_command(int argc, const char* const* argv);
int train_command(int argc, const char* const* argv);

} // namespace lander
