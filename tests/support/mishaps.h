#pragma once

#include <csignal>
#include <functional>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace beamscope::test {

/// Runs `work` in a copy of this process, and returns its wait status.
inline int inChild(const std::function<int()>& work) {
    const pid_t child = fork();
    if (child == 0)
        _exit(work());
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

/// From here on no file can grow past this size: a write fails as on a full disk, or the process dies in it.
inline void limitFileSize(rlim_t bytes, bool dies) {
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, dies ? +[](int) { raise(SIGKILL); } : SIG_IGN);
}

} // namespace beamscope::test
