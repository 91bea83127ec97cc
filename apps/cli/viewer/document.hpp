#pragma once

#include "loading.hpp"

namespace cli {

/// What the viewer has open. The user's changes are kept as options, so that they outlast a reload.
class Document {
public:
    /// Throws if it cannot be drawn.
    Document(tessera::RenderJob job, Options options, tessera::Renderer renderer);

    /// If these fail, all stays as it was, and `fault` says why.
    void open(const Options& options);
    void set(const std::string& key, const std::string& value);
    void use_look(const std::string& look);
    /// A model, look, palette or shader.
    void take(const std::filesystem::path& file);
    /// Reloads if a file has been saved.
    void watch();

    void set_visible(tessera::NodeId node, bool visible);

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] tessera::RenderJob& job() const { return *job_; }
    tessera::View& view() { return view_; }
    /// Whether the picture depends on the time.
    [[nodiscard]] bool is_animated() const;

    /// A path beside the input, such as knight-look.toml or knight-look2.toml, that no file has, nor its companions.
    [[nodiscard]] std::filesystem::path unused_path(std::string_view purpose, std::string_view suffix) const;

    std::string fault;
    int edits = 0;  // Counts changes of any kind.

private:
    Options options_;
    tessera::Renderer renderer_;
    std::unique_ptr<tessera::RenderJob> job_;
    tessera::View view_;
    tessera::FileWatch watch_;
};

}  // namespace cli
