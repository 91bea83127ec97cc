#include "loading.hpp"

#include "report.hpp"

namespace cli {

using namespace tessera;

LoadedScene load(const std::string& input, const Options& options) {
    if (options.inputs.size() > 1 || options.interactive) return value_of(load_scene(input, {own_program(), true}));
    const std::string line = fmt::format("tessera: {}: it is damaged: a decoder crashed on it\n", input);
    explain_crashes(line.c_str());
    Result<LoadedScene> loaded = load_scene(input, {own_program()});
    explain_crashes(nullptr);
    return value_of(std::move(loaded));
}

Model load_model(const std::string& input, const Options& options) {
    JobOptions job = options;
    job.loading = {own_program(), true};  // For files of clips.
    return value_of(Model::prepare(input, load(input, options), job));
}

RenderJob load_job(const std::string& input, const Options& options) {
    return value_of(RenderJob::create(load_model(input, options), options));
}

}  // namespace cli
