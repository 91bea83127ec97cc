#pragma once

#include <tessera/tessera.hpp>

namespace cli {

/// Outlines the face under the pointer in the view's next frame, and returns a line that describes it.
std::string highlight(tessera::View& view, const tessera::Scene& scene, glm::vec2 pointer);

}  // namespace cli
