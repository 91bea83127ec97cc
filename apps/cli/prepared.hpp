#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "system.hpp"

namespace cli {

/// A batch's inputs, made ready to draw. A run goes through them more than once, to learn what it will write before it
/// draws, so each is kept while memory allows, and otherwise loaded again.
template <class Job>
class Prepared {
public:
    using Make = std::function<std::unique_ptr<Job>(const std::string& input)>;

    /// An only input is loaded at once, and its fault is the run's.
    Prepared(const std::vector<std::string>& inputs, Make make) : inputs_(inputs), make_(std::move(make)) {
        if (inputs.size() == 1) kept_[inputs[0]] = make_(inputs[0]);
    }

    /// Passes over those that cannot be loaded.
    void for_each(const std::function<void(Job&)>& visit) {
        constexpr double room_mb = 128;
        for (const std::string& input : inputs_) {
            std::unique_ptr<Job> job;
            try {
                job = take(input);
            } catch (const std::exception&) {
                faults_[input] = std::current_exception();
                continue;
            }
            visit(*job);
            if (inputs_.size() == 1 || peak_memory_mb() < start_mb_ + room_mb) kept_[input] = std::move(job);
        }
    }

    /// Throws if it cannot be loaded.
    std::unique_ptr<Job> take(const std::string& input) {
        if (faults_.contains(input)) std::rethrow_exception(faults_.at(input));
        auto kept = kept_.extract(input);
        return kept ? std::move(kept.mapped()) : make_(input);
    }

private:
    const std::vector<std::string>& inputs_;
    Make make_;
    std::map<std::string, std::unique_ptr<Job>> kept_;
    std::map<std::string, std::exception_ptr> faults_;
    double start_mb_ = peak_memory_mb();
};

}  // namespace cli
