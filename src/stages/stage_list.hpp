#pragma once

#include "stages/pipeline.hpp"
#include "tessera/view.hpp"

namespace tessera {

/// An order of stages in which each finds what it reads.
class StageList {
public:
    /// Starts with all of the built-in stages.
    explicit StageList(std::vector<StageDefinition> built_in);

    /// It changes nothing if it throws, and compiles only the shaders that are new.
    void assign(const std::vector<Stage>& stages);
    /// Likewise. The stage takes the place of any of its name, and otherwise goes in front of `before`.
    void insert(const Stage& stage, std::string_view before);

    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
    [[nodiscard]] const std::vector<StageDefinition>& definitions() const { return definitions_; }

private:
    [[nodiscard]] StageDefinition define(const Stage& stage) const;

    std::vector<StageDefinition> built_in_;
    std::vector<Stage> stages_;
    std::vector<StageDefinition> definitions_;
};

}  // namespace tessera
