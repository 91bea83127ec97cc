#pragma once

#include "viewer/document.hpp"

namespace cli {

/// A recording of the viewer's camera.
class CameraPath {
public:
    void add(const tessera::AnyCamera& camera, tessera::Seconds time);
    /// Writes a scene file of the document, as it now looks, with the path as its first camera.
    void save(Document& document, const std::filesystem::path& path) const;

private:
    std::vector<std::pair<tessera::Seconds, tessera::AnyCamera>> samples_;
};

}  // namespace cli
