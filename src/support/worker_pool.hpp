#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace tessera {

/// Runs any number of jobs on at most one thread for each core. Dropping it abandons the jobs that have not begun.
class WorkerPool {
public:
    template <class Job>
    std::future<std::invoke_result_t<Job>> add(Job job) {
        std::packaged_task<std::invoke_result_t<Job>()> task(std::move(job));
        auto result = task.get_future();
        if (workers_.size() < std::max(std::thread::hardware_concurrency(), 1U))
            workers_.emplace_back(std::bind_front(&WorkerPool::work, this));
        const std::scoped_lock lock(mutex_);
        jobs_.emplace_back(std::move(task));
        more_.notify_one();
        return result;
    }

private:
    void work(const std::stop_token& stop) {
        for (std::unique_lock lock(mutex_); more_.wait(lock, stop, [&] { return !jobs_.empty(); }); lock.lock()) {
            if (stop.stop_requested()) return;
            std::packaged_task<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any more_;
    std::deque<std::packaged_task<void()>> jobs_;
    std::vector<std::jthread> workers_;  // Last, so that they stop first.
};

}  // namespace tessera
