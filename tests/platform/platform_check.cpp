// Checks src/platform and the program's system file on their own, so that the Windows versions can run under Wine.
#include <fstream>
#include <iostream>
#include <sstream>

#include "platform/module.hpp"
#include "platform/process.hpp"
#include "platform/replace.hpp"
#include "system.hpp"

namespace {

using namespace tessera::platform;
namespace fs = std::filesystem;

void check(bool holds, const char* claim) {
    if (!holds) throw std::logic_error(std::string("it is untrue that ") + claim);
    std::cout << "ok: " << claim << '\n';
}

template <class Work>
bool fails(Work work) try {
    work();
    return false;
} catch (const std::runtime_error&) {
    return true;
}

std::string all_of(std::istream&& stream) { return (std::ostringstream() << stream.rdbuf()).str(); }

int as_child(const std::vector<std::string>& words) {
    if (words.size() > 1 && words[0] == "crash") cli::explain_crashes(words[1].c_str());
    if (words[0] == "crash") __builtin_trap();
    cli::make_output_binary();
    if (words[0] == "count") std::cout << all_of(std::move(std::cin)).size();
    for (const std::string& word : words) std::cerr << '[' << word << ']';
    std::cout << '\n';
    return 7;
}

void check_processes() {
    const std::string self = cli::own_program().string();
    const Process::Outcome echo = Process({self, "a b", "", "\"q\" \\\"", "c:\\end\\ \\", "%PATH% & $x"}).finish();
    check(echo.status == 7 && echo.output == "\n", "a child's status and bytes come back");
    check(echo.errors == "[a b][][\"q\" \\\"][c:\\end\\ \\][%PATH% & $x]", "its arguments stay text");
    Process counter({self, "count"});
    check(counter.write(std::vector(3'000'000, std::byte{'x'})) && counter.finish().output == "3000000\n",
          "it reads a long input");
    Process deaf({self, "leave"});
    check(!deaf.write(std::vector<std::byte>(30'000'000)), "writing to one that has ended fails");
    check(Process({self, "crash"}).finish().status < 0, "a crash is told from an exit");
    const Process::Outcome explained = Process({self, "crash", "sorry"}).finish();
    check(explained.status == 1 && explained.errors == "sorry", "it can be explained");
    check(fails([] { const Process missing({"no such program"}); }), "a missing program is an error");
    const Process abandoned({self, "count"});
}

void check_files() {
    const fs::path name = u8"\u0444\u0430\u0439\u043b 1.txt";
    for (const std::string text : {"old", "new"}) {
        std::ofstream("part") << text;
        replace_file("part", name);
        check(all_of(std::ifstream(name)) == text && !fs::exists("part"), "a file is replaced");
    }
    check(fails([&] { replace_file("part", name); }) && fs::exists(name), "a failure keeps the old one");

    fs::copy_file("answer.module", ".copy.part");
    check(reinterpret_cast<int (*)()>(Module(".copy.part").symbol("answer"))() == 42, "a module's function runs");
    check(!Module(".copy.part").symbol("question"), "another is not found");
    check(fs::remove(".copy.part"), "it can be removed once dropped");
    check(fails([&] { const Module text(name); }), "a file of another kind is an error");
}

}  // namespace

int main(int count, char** arguments) try {
    if (count > 1) return as_child({arguments + 1, arguments + count});
    check_processes();
    check_files();
    cli::limit_process(60, std::size_t{1} << 30);
    check(cli::peak_memory_mb() > 10, "peak memory is measured");
} catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}
