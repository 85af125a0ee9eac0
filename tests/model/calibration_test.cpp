#include "refusal.h"
#include "word_for_word.h"

#include "core/analysis/calibration.h"
#include "core/translation/engine.h"
#include "tests/support/model_copy.h"

namespace beamscope::calibration_test {

/// The share of target words whose strongest attention is on the source word in the same place.
double alignedShare(const Model& model, const AttentionChoice& choice) {
    const ParallelText text = test::wordForWord(30, 2);
    double right = 0;
    int all = 0;
    for (int i = 0; i < text.source.size(); ++i) {
        const SplitText source = model.splitSource(text.source[i]);
        const SplitText target = model.splitTarget(text.target[i]);
        const Alignment words = alignWords(model.alignments(source, target.tokens(), {&choice, 1})[0], source, target);
        for (int word = 0; word + 1 < words.targets; ++word, ++all)
            right += words.sourceOf(word) == word ? 1 : 0;
    }
    return right / all;
}

class CalibrationTest : public QObject {
    Q_OBJECT

    const std::shared_ptr<Model> model_ = Model::load(test::tinyModel("marian"), {.threads = 1, .to = "de"});

private slots:
    void findsAttentionThatAligns() {
        const ModelSettings settings = calibrate(*model_, test::wordForWord(40, 1).source);
        QCOMPARE(std::ssize(settings.headQuality), model_->info().layers * model_->info().heads);
        double worst = 1;
        for (const char* head : {"0:0", "0:1", "1:0", "1:1", "0:0/later", "0:1/later", "1:0/later", "1:1/later"})
            worst = std::min(worst, alignedShare(*model_, AttentionChoice::parse(head)));
        QCOMPARE_LT(worst, 0.5); // so there was something to find
        QCOMPARE_GT(alignedShare(*model_, settings.attention), 0.9);
    }

    void runsOnceForEachModel() {
        for (const QString& name : test::kTinyModels) {
            QStringList stages;
            const Progress progress{[&](const QString& what, qint64 /*done*/, qint64 /*total*/) { stages << what; }};
            const Engine first = Engine::open(test::tinyModel(name), {.threads = 1}, progress);
            QVERIFY(stages.join(' ').contains("Calibrating"));
            stages.clear();
            const test::ModelCopy moved(test::tinyModel(name));
            QVERIFY(Engine::open(moved.path(), {.threads = 1}, progress).settings.attention ==
                    first.settings.attention);
            QVERIFY(!stages.join(' ').contains("Calibrating"));
        }
    }

    void canBeCancelledAndRefusesSentencesOfNoUse() {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, calibrate(*model_, {}, {.stop = stop.get_token()}));
        VERIFY_SAYS(test::refusalOf([&] { calibrate(*model_, {"dog", ""}); }), "Calibration needs sentences");
    }
};

BEAMSCOPE_TEST(CalibrationTest)

} // namespace beamscope::calibration_test

#include "calibration_test.moc"
