// A rocket that has learnt, by NEAT, to land on five planets in turn. docs/lander.md is the guide to its
// files.

#include "examples/lander/commands.hpp"

#include <string_view>

int main(int argc, char** argv) {
    const std::string_view command = argc > 1 ? argv[1] : "";
    if (command == "train") return lander::train_command(argc - 1, argv + 1);
    if (command == "fly") return lander::fly_command(argc - 1, argv + 1);
    return lander::fly_command(argc, argv);
}
