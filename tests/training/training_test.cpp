#include "word_for_word.h"

#include "core/model/model.h"
#include "core/search/decoding.h"
#include "tests/support/model_copy.h"
#include "tests/support/refusal.h"

namespace beamscope::training_test {

const TrainingOptions kSmall{.from = "en",
                             .to = "de",
                             .layers = 2,
                             .width = 16,
                             .sourcePieces = 100,
                             .targetPieces = 100,
                             .epochs = 3,
                             .batchTokens = 100,
                             .threads = 1};

class TrainingTest : public QObject {
    Q_OBJECT

    const ParallelText text_ = test::wordForWord(100, 1);
    QTemporaryDir finished_; ///< a run of kSmall on text_

    static QString refusalOf(const ParallelText& text, const ParallelText& development = {}) {
        const QTemporaryDir folder;
        const QString message = test::refusalOf([&] { train(text, development, folder.path(), kSmall); });
        return QDir(folder.path()).isEmpty() ? message : "It left files behind.";
    }

private slots:
    void initTestCase() { train(text_, {}, finished_.path(), kSmall); }

    void learnsItsTask() {
        TrainingOptions options = kSmall;
        options.layers = 1;
        options.width = 32;
        options.epochs = 8;
        options.learningRate = 0.02;
        options.dropout = 0;
        const QTemporaryDir folder;
        const ParallelText unseen = test::wordForWord(40, 2);
        std::vector<EpochReport> reports;
        train(test::wordForWord(800, 3), unseen, folder.path(), options,
              [&](const EpochReport& report) { reports.push_back(report); });
        QCOMPARE(std::ssize(reports), options.epochs);
        QCOMPARE_LT(reports.back().developmentLoss, reports.front().developmentLoss / 4);

        const auto model = Model::load(folder.path(), {.threads = 1});
        QCOMPARE(model->info().architecture + ' ' + model->info().from + ' ' + model->info().to, "lstm en de");
        int right = 0;
        for (int i = 0; i < unseen.source.size(); ++i)
            right +=
                model->text(search(model->prepare(unseen.source[i], {}).tree, {}).winner().tokens) == unseen.target[i];
        QCOMPARE_GE(right, 36);
    }

    void steppingEqualsTheForwardPass() {
        const auto model = Model::load(finished_.path(), {Precision::Fp32, 1});
        for (int i = 0; i < 5; ++i) {
            std::vector<Token> target = model->splitTarget(text_.target[i]).tokens();
            target.push_back(model->endToken());
            const Hypothesis stepped = search(model->prepare(text_.source[i], {}).tree, {}, {target}).winner();
            const std::vector<float> whole = trainingLogProbs(finished_.path(), text_.source[i], text_.target[i]);
            QCOMPARE(stepped.tokenLogProbs.size(), whole.size());
            for (std::size_t token = 0; token < whole.size(); ++token)
                QCOMPARE_LT(std::abs(stepped.tokenLogProbs[token] - whole[token]), 1e-4);
        }
    }

    void resumingEqualsNotStopping() {
        const QTemporaryDir folder;
        std::stop_source stop;
        const auto stopMidway = [&stop](const QString& what, qint64 done, qint64 /*total*/) {
            if (what.startsWith("Epoch 2") && done == 2)
                stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 train(text_, {}, folder.path(), kSmall, {}, {stopMidway, stop.get_token()}));
        const auto weightsIn = [](const QTemporaryDir& place) { return readFile(place.filePath("model.safetensors")); };
        QVERIFY(weightsIn(folder) != weightsIn(finished_));

        std::vector<int> epochs;
        train(text_, {}, folder.path(), kSmall, [&](const EpochReport& report) { epochs.push_back(report.epoch); });
        QCOMPARE(epochs, std::vector({2, 3}));
        QVERIFY(weightsIn(folder) == weightsIn(finished_));
    }

    void leavesAnotherModelAlone() {
        TrainingOptions other = kSmall;
        other.seed = 2;
        VERIFY_SAYS(test::refusalOf([&] { train(text_, {}, finished_.path(), other); }), "Choose another folder");
        const test::ModelCopy t5(test::tinyModel("t5"));
        VERIFY_SAYS(test::refusalOf([&] { train(text_, {}, t5.path(), kSmall); }), "Choose another folder");
    }

    void refusesTextThatItCannotLearnFrom() {
        VERIFY_SAYS(refusalOf({{"a", "b", "c"}, {"x", "y"}}), "source has 3 lines and its target has 2");
        VERIFY_SAYS(refusalOf(text_, {{"a"}, {}}), "development source has 1 line");
        VERIFY_SAYS(refusalOf({}), "no line with text");
        VERIFY_SAYS(refusalOf({{"a", " "}, {"", "y"}}), "no line with text");
        VERIFY_SAYS(refusalOf({{"a"}, {"x"}}), "at least two pairs");

        TrainingOptions wide = kSmall;
        wide.width = 1025;
        VERIFY_SAYS(test::refusalOf<UsageError>([&] { train(text_, {}, finished_.path(), wide); }),
                    "width must be between 8 and 1024");
    }
};

BEAMSCOPE_TEST(TrainingTest)

} // namespace beamscope::training_test

#include "training_test.moc"
