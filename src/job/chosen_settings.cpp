#include <sstream>

#include "job/job_support.hpp"
#include "support/text.hpp"
#include "tessera/scene_file.hpp"
#include "tessera/sheet.hpp"

namespace tessera {

Result<ChosenSettings> choose_settings(const JobOptions& options, const LoadedScene* scene) {
    return guarded([&] {
        const std::filesystem::path name = options.look ? path_from_utf8(*options.look) : (scene ? scene->look : "");
        const LookLayers look =
            name.has_extension() ? unwrap(load_look_layers(name)) : unwrap_option(load_look_layers(name));
        ChosenSettings chosen{scene && options.purpose == JobOptions::Purpose::sheet
                                  ? sprite_settings(look.base, scene->scene)
                                  : look.base};
        const auto apply = [&](const std::string& assignment) {
            std::string key;
            std::istringstream(assignment.substr(0, assignment.find('='))) >> key;
            chosen.named.insert(lower_case(key));
            return apply_setting(chosen.settings, assignment);
        };
        // Only a scene file chooses a mode. Other inputs merely suit one, and give way to the look.
        const bool authored =
            scene && !scene->files.empty() && lower_case(to_utf8(scene->files[0].extension())) == ".toml";
        for (const std::string& assignment : look.settings) unwrap(apply(assignment));
        for (const std::string& assignment : scene ? scene->settings : std::vector<std::string>()) {
            if (authored || !assignment.starts_with("mode=")) {
                unwrap(apply(assignment));
            } else if (!chosen.named.contains("mode")) {
                unwrap(apply_setting(chosen.settings, assignment));
            }
        }
        for (const std::string& assignment : options.settings) unwrap_option(apply(assignment));
        return chosen;
    });
}

}  // namespace tessera
