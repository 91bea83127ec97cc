#include <set>
#include <span>
#include <vector>

#include "support/text.hpp"
#include "tessera/outputs.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> follow(fs::path place, std::span<const fs::path> steps) {
    std::error_code error;
    for (const fs::path& step : steps) {
        std::set<fs::path> alike;
        if (!fs::exists(place / step, error)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(place, error)) {
                if (lower_case(to_utf8(entry.path().filename())) == lower_case(to_utf8(step)))
                    alike.insert(entry.path());
            }
        }
        place = alike.empty() ? place / step : *alike.begin();
    }
    return fs::is_regular_file(place, error) ? std::optional(place) : std::nullopt;
}

}  // namespace

std::optional<fs::path> find_sidecar(const fs::path& model, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const fs::path folder = absolute(model).parent_path();
    const fs::path relative = path_from_utf8(name).relative_path();
    const std::vector<fs::path> steps(relative.begin(), relative.end());
    for (std::size_t skipped = 0; skipped < steps.size(); ++skipped) {
        if (auto found = follow(folder, std::span(steps).subspan(skipped))) return found;
    }
    if (steps.empty()) return std::nullopt;
    for (const fs::path& usual : {fs::path("textures"), model.stem() += ".fbm"}) {
        if (auto found = follow(folder, std::vector{usual, steps.back()})) return found;
    }
    const bool on_this_machine = path_from_utf8(name).is_absolute() && !name.starts_with("//");
    return on_this_machine ? follow(path_from_utf8(name), {}) : std::nullopt;
}

}  // namespace tessera
