#include "core/analysis/forcing.h"
#include "core/analysis/steering.h"
#include "core/model/byte_pieces.h"
#include "core/model/model_files.h"
#include "core/search/decoding.h"
#include "core/storage/model_source.h"
#include "core/translation/text_translation.h"
#include "tests/support/model_copy.h"
#include "tests/support/models.h"

#include <QJsonArray>
#include <QRandomGenerator>

namespace beamscope::language_model_test {

std::vector<Token> tokensIn(const QJsonValue& array) {
    std::vector<Token> tokens;
    for (const QJsonValue value : array.toArray())
        tokens.push_back(value.toInt());
    return tokens;
}

std::shared_ptr<const Model> loaded(const QString& name, Precision precision = Precision::Int8, int threads = 1) {
    const ModelOptions options{.precision = precision, .threads = threads, .from = "en", .to = "de"};
    if (name != "smollm2")
        return Model::load(test::tinyModel(name), options);
    return test::engineNamed(test::kHubModel) == nullptr
               ? nullptr
               : Model::load(fetchModel(test::kHubLanguageModel, {}).path, options);
}

Hypothesis forced(const Model& model, const QString& source, const QString& target, const Context& context = {}) {
    const SplitText whole = withEndToken(model, model.splitTarget(target));
    return force({{model.prepare(source, {}, context).tree, whole.tokens()}}).front();
}

/// Replays what tests/tools/tiny_language_models.py got from Transformers, and tests what only these models have.
class LanguageModelTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTransformers_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"llama", "tower", "qwen2", "qwen3", "gemma3", "hy-mt", "smollm2"})
            QTest::newRow(name) << name;
    }
    void agreesWithTransformers() {
        QFETCH(QString, name);
        const auto model = loaded(name, Precision::Fp32, 2);
        if (!model)
            QSKIP("This test needs a model from the hub, which is neither cached nor reachable.");
        const QJsonObject expected = readJson(test::tinyModel(name + ".expected.json"));
        QCOMPARE(model->info().prompt.value_or(Prompt()).text.replace("{from}", "English").replace("{to}", "German"),
                 expected["prompt"].toString());
        QCOMPARE(expected["texts"].toArray().size(), 5);
        for (const QJsonValue one : expected["texts"].toArray())
            QCOMPARE(model->splitSource(one["text"].toString()).tokens(), tokensIn(one["ids"]));
        QCOMPARE(expected["pairs"].toArray().size(), 2);
        for (const QJsonValue pair : expected["pairs"].toArray()) {
            const QString target = pair["target"].toString();
            QCOMPARE(model->splitTarget(target).tokens(), tokensIn(pair["target_ids"]));
            const Hypothesis scored = forced(*model, pair["source"].toString(), target);
            QCOMPARE(model->text(scored.tokens), target);
            for (int step = 0; step < scored.tokens.size(); ++step)
                QCOMPARE_LT(std::abs(scored.tokenLogProbs[step] - pair["log_probs"][step].toDouble()), 1e-3);
        }
    }

    void givesBackAnyTextWhole() {
        const QStringList parts{"北", "京站", "🐈", "é", " ", "a", "<|im_end|>", "<0x41>", "<bos>", "12", "ß", "ا"};
        QRandomGenerator random(1);
        for (const char* name : {"llama", "tower", "gemma3"}) {
            const auto model = loaded(name);
            for (int round = 0; round < 200; ++round) {
                QString text = "x";
                for (int i = random.bounded(8); i > 0; --i)
                    text += parts[random.bounded(parts.size())];
                const SplitText split = model->splitTarget(text);
                QCOMPARE(model->text(split.tokens()), text);
                QString spelt;
                for (const Piece& piece : split.pieces)
                    spelt += piece.span.of(text);
                QCOMPARE(spelt.remove(' '), text.remove(' '));
            }
        }
    }

    void scoresInOnePassWhatItFindsStepByStep() {
        for (const char* name : {"qwen3", "gemma3"}) {
            const auto model = loaded(name, Precision::Int8, 2);
            const QString source = "cat sees green bird.";
            const Hypothesis found = search(model->prepare(source, {}).tree, {.beam = 5, .maxLength = 30}).winner();
            const Sentence fresh = loaded(name)->prepare(source, {});
            const Hypothesis given = force({{fresh.tree, found.tokens}}).front();
            QCOMPARE(given.tokenLogProbs, found.tokenLogProbs);
            QCOMPARE(given.coverage(), found.coverage());
        }
    }

    void countsOnlyTheSentenceForCoverage() {
        const auto model = loaded("qwen3");
        const Context context{{"old dog."}, {"alt Hund."}};
        const Hypothesis alone = forced(*model, "cat sees.", "Katze sieht.");
        const Hypothesis after = forced(*model, "cat sees.", "Katze sieht.", context);
        QCOMPARE(after.coverage().size(), model->splitSource("cat sees.").pieces.size());
        QVERIFY(after.measures.logProb != alone.measures.logProb);
    }

    void writesNeitherALineBreakNorAControlPiece() {
        const auto model = loaded("llama");
        for (const Candidate& next : alternatives(*model->prepare("cat", {}).tree, {}, 1000)) {
            const QString piece = model->pieceText(next.token);
            QVERIFY(piece.isEmpty() == (next.token == model->endToken()));
            QVERIFY(!piece.contains('\n') && !piece.contains("<|"));
        }
    }

    void bansACharacterOfSeveralTokens() {
        const auto model = loaded("llama");
        const std::vector<Token> tokens = model->splitTarget("水").tokens();
        QVERIFY(tokens.size() > 2 && hasBytePieces(model->pieceText(tokens.back())));
        const Sentence sentence = model->prepare("water", {});
        std::shared_ptr<Prefix> prefix = sentence.tree->root();
        for (const Token token : std::span(tokens).first(tokens.size() - 1))
            prefix = sentence.tree->child(prefix, token);
        QVERIFY(constraintsFor(*model, {.bans = {"水"}}).forbids(*prefix, tokens.back()));
        QVERIFY(!constraintsFor(*model, {.bans = {"氵"}}).forbids(*prefix, tokens.back()));
    }

    void takesTheUsersPrompt() {
        const ModelInfo shipped = loaded("qwen2")->info();
        const Prompt own{"{from}: {text}\n{to}: ", 2};
        Prompt::save(shipped.fingerprint, own);
        const ModelInfo changed = loaded("qwen2")->info();
        Prompt::save(shipped.fingerprint, std::nullopt);
        QVERIFY(changed.prompt == own);
        QVERIFY(changed.promptMark() != shipped.promptMark());
        QVERIFY(loaded("qwen2")->info().prompt == shipped.prompt);
        for (const char* wrong : {"no place", "{text} and {text}.", "ends with {text} "})
            QVERIFY_THROWS_EXCEPTION(UsageError, Prompt::save(shipped.fingerprint, Prompt{wrong}));
    }

    void readsTheSentencesBeforeWithTheirTranslations() {
        ModelOptions options{.threads = 1, .from = "en", .to = "de", .prompt = loaded("qwen3")->info().prompt};
        options.prompt = Prompt{options.prompt.value_or(Prompt()).text, 1};
        const Translator translator{{.model = Model::load(test::tinyModel("qwen3"), options)}};
        std::vector<Translation> made;
        translateLayout(translator, findLayout("cat sees bird.\n\nold dog.\n\nsmall house.", {"en"}),
                        [&](int, const Translation& translation) { made.push_back(translation); });
        QCOMPARE(made.size(), 3);
        QCOMPARE(made[0].text(), "Katze sieht Vogel.");
        QVERIFY((made[2].passages.front().request.steering.context == Context{{"old dog."}, {made[1].text()}}));
    }

    void refusesWhatItCannotRun() {
        for (const auto& [key, value] : std::initializer_list<std::pair<QString, QJsonValue>>{
                 {"rope_parameters", QJsonObject{{"rope_type", "yarn"}}},
                 {"rope_parameters", QJsonObject{{"rope_theta", -1}}},
                 {"quantization_config", QJsonObject{{"bits", 4}}},
                 {"num_key_value_heads", 3},
                 {"num_hidden_layers", 1},
                 {"vocab_size", 100},
                 {"eos_token_id", 70}}) {
            const test::ModelCopy copy(test::tinyModel("qwen2"));
            copy.set("config.json", key, value);
            QVERIFY_THROWS_EXCEPTION(Error, Model::load(copy.path()));
        }
        const Config config("config.json", {{"torch_dtype", "bfloat16"}});
        requireMemoryFor("small", config, 1'000'000, Precision::Int8);
        QVERIFY_THROWS_EXCEPTION(Error, requireMemoryFor("huge", config, qint64{1} << 50, Precision::Int8));
    }
};

BEAMSCOPE_TEST(LanguageModelTest)

} // namespace beamscope::language_model_test

#include "language_model_test.moc"
