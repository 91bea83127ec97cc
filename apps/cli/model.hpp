#pragma once

#include <set>
#include <tessera/tessera.hpp>

#include "options.hpp"

namespace cli {

/// Settings, and which of them the user or the scene named.
struct ChosenSettings {
    tessera::Settings settings;
    std::set<std::string> named;
};

/// The look, then what the scene asks for, then the command line.
ChosenSettings choose_settings(const Options& options, const tessera::LoadedScene* scene = nullptr);

/// A file that crashes a decoder ends a command that has nothing else to do. Any other carries on.
tessera::LoadedScene load(const std::string& input, const Options& options);

/// If --palette gives a number.
std::optional<int> colors_to_derive(const Options& options);

/// `*` stands for any text.
bool matches(std::string_view pattern, std::string_view name);
std::vector<tessera::NodeId> nodes_matching(const tessera::Scene& scene, const std::string& pattern);

/// An input with the options' clips, colours and settings, and without the nodes that they hide.
struct Model : ChosenSettings {
    /// Throws if it has nothing to draw.
    Model(std::string name, const Options& options);

    /// Voxels and shapes have a size of their own. Meshes alone may be in any units.
    void scale_to_voxels(const Options& options);

    std::string input;
    tessera::LoadedScene loaded;
    std::optional<int> colors_to_derive;
};

inline constexpr int usual_voxels = 96;

}  // namespace cli
