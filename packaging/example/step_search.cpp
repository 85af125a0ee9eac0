// Steps a beam search and prints the beam after each step: step_search SENTENCE [MODEL]
#include "core/search/decoding.h"
#include "core/translation/engine.h"

#include <QCoreApplication>

#include <cstdio>

int main(int argc, char** argv) try {
    using namespace beamscope;
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();

    const Engine engine = Engine::open(arguments.value(2, "google-t5/t5-small"));
    const Sentence sentence = engine.model->prepare(arguments.value(1, "Good morning."), engine.settings.attention);
    SearchOptions options = engine.settings.optionsFor(scoringNamed("cs"));
    options.beam = 3;

    BeamSearch search(sentence.tree, options);
    while (!search.done()) {
        advance({&search, 1});
        const Trace& trace = search.trace();
        std::printf("Step %d\n", trace.lastStep() + 1);
        for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
            std::printf("  %7.3f  %s\n", hypothesis.score.total(), qPrintable(engine.model->text(hypothesis.tokens)));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
