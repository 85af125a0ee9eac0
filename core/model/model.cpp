#include "core/model/model.h"

#include "core/common/error.h"
#include "core/model/architecture.h"
#include "core/model/copying.h"
#include "core/model/network/network_files.h"
#include "core/model/network/stepper.h"
#include "core/model/packed_weights.h"

#include <QCryptographicHash>
#include <QThread>

#include <cmath>

namespace beamscope {
namespace {

const QString& withinLimit(const QString& text) {
    if (text.size() > kMaxSplitCharacters)
        throw Error(QString("This text has %1 characters, and the model takes at most %2 pieces at a time.")
                        .arg(text.size())
                        .arg(kMaxSourcePieces));
    return text;
}

class LoadedModel : public Model {
public:
    LoadedModel(ModelInfo info, Languages languages, std::shared_ptr<Stepper> stepper)
        : info_(std::move(info)), languages_(std::move(languages)), stepper_(std::move(stepper)) {}

    const ModelInfo& info() const override { return info_; }
    Token endToken() const override { return stepper_->endToken(); }
    Token unknownTarget() const override { return languages_.target.unknown(); }
    int rankOf(Token piece) const override { return languages_.source.rankOf(piece); }
    QString text(std::span<const Token> tokens) const override { return languages_.target.decode(tokens); }
    QString pieceText(Token token) const override { return languages_.target.pieceText(token); }

    SplitText splitSource(const QString& text) const override {
        return SplitText::from(text, languages_.sourcePieces(withinLimit(text)));
    }

    SplitText splitTarget(const QString& text) const override {
        return SplitText::from(text, languages_.target.encode(withinLimit(text)));
    }

    SplitText join(std::span<const Token> tokens) const override {
        std::vector<Piece> pieces;
        QString text = languages_.target.decode(tokens, &pieces);
        return SplitText::from(std::move(text), std::move(pieces));
    }

    Sentence prepare(SplitText source, const AttentionChoice& attention, const Context& context) const override {
        std::vector<int> units;
        std::vector<double> weights;
        for (const Piece& piece : source.pieces) {
            units.push_back(attention.byWord ? piece.word : static_cast<int>(units.size()));
            if (attention.weigh)
                weights.resize(units.back() + 1, attention.weightFor(rarityOf(source, piece.word)));
        }
        auto tree = std::make_shared<PrefixTree>(stepper_, networkSource(source, {&attention, 1}, context),
                                                 std::move(units), std::move(weights));
        return {std::move(source), attention, std::move(tree), context};
    }

    std::vector<Alignment> alignments(const SplitText& source, std::span<const Token> target,
                                      std::span<const AttentionChoice> choices) const override {
        const auto input = networkSource(source, choices, {});
        const auto length = static_cast<int>(target.size());
        const Matrix states(length, static_cast<int>(stepper_->stateSize()));
        std::vector results(choices.size(), Alignment::zeros(input->textLength, length));
        std::vector<StepQuery> queries(length, {.source = input.get()});
        for (int step = 0; step < length; ++step) {
            queries[step].prefix.assign(target.begin(), target.begin() + step);
            queries[step].chained = step > 0;
            for (int position = 0; position <= step; ++position)
                queries[step].states.push_back(states.data(position));
        }
        const int atOnce = stepper_->takesChains() ? length : 1;
        for (int first = 0; first < length; first += atOnce)
            stepper_->step(std::span(queries).subspan(first, atOnce));
        for (int step = 0; step < length; ++step)
            for (std::size_t i = 0; i < choices.size(); ++i)
                results[i].setStep(step,
                                   std::span(queries[step].attention).subspan(i * input->textLength, input->textLength),
                                   choices[i]);
        return results;
    }

private:
    std::unique_ptr<NetworkSource> networkSource(const SplitText& text, std::span<const AttentionChoice> choices,
                                                 const Context& context) const {
        if (text.pieces.size() > kMaxSourcePieces)
            throw Error(QString("This text has %1 pieces, and the model takes at most %2 at a time.")
                            .arg(text.pieces.size())
                            .arg(kMaxSourcePieces));
        auto source = std::make_unique<NetworkSource>();
        const auto [before, after] = languages_.around(text.text, context);
        source->tokens = before;
        source->textStart = static_cast<int>(source->tokens.size());
        source->textLength = static_cast<int>(text.pieces.size());
        for (const Piece& piece : text.pieces)
            source->tokens.push_back(piece.id);
        source->tokens.insert(source->tokens.end(), after.begin(), after.end());
        if (stepper_->network().traits().sourceEnds || source->tokens.empty())
            source->tokens.push_back(endToken());
        for (const AttentionChoice& choice : choices) {
            choice.validate(info_.layers, info_.heads);
            source->choices.push_back(choice.spelledOut(info_.heads));
        }
        if (std::ranges::any_of(choices, &AttentionChoice::noCopy))
            source->credit = CopyWatch(splitTarget(text.text));
        return source;
    }

    ModelInfo info_;
    Languages languages_;
    std::shared_ptr<Stepper> stepper_;
};

} // namespace

double Model::rarityOf(const SplitText& source, int word) const {
    constexpr double firstRanks = 10; // among which the law overstates the differences
    double rarity = 0;
    for (int piece = source.words[word].firstPiece; piece < source.words[word].endPiece; ++piece)
        rarity += std::log(firstRanks + rankOf(source.pieces[piece].id));
    return rarity;
}

QString ModelInfo::promptMark() const {
    if (!prompt)
        return {};
    const QByteArray hash = QCryptographicHash::hash(prompt->text.toUtf8(), QCryptographicHash::Sha256);
    return QString(" prompt %1+%2").arg(hash.toHex().left(8)).arg(prompt->context);
}

std::shared_ptr<Model> Model::load(const QString& folder, const ModelOptions& options, const Progress& progress) {
    const Architecture& architecture = Architecture::of(folder, folder);
    if (architecture.network == nullptr)
        throw Error(QString("%1 is %2, not a model that translates.").arg(folder, architecture.title));
    const auto& ownLayout = architecture.ownLayout;
    const Checkpoint weights(ownLayout ? ownLayout->findWeights(folder) : Checkpoint::pathIn(folder));
    const Config config = ownLayout ? ownLayout->readConfig(weights) : Config(QDir(folder).filePath("config.json"));
    requireMemoryFor(folder, config, weights.size(), options.precision);
    const QString fingerprint = weights.fingerprint();
    ModelOptions wanted = options;
    wanted.prompt = options.prompt ? options.prompt : Prompt::saved(fingerprint);
    Languages languages = architecture.languages(folder, config, wanted);

    auto pool =
        std::make_unique<ThreadPool>(options.threads > 0 ? options.threads : std::min(QThread::idealThreadCount(), 8));
    const auto onLayer = [&progress](int done, int total) { progress.report("Loading the model", done, total); };
    PackedWeights cache({weights.path(), weights.stamp(), weights.size()});
    std::unique_ptr<Network> network =
        architecture.network({config, weights, &languages, {options.precision, *pool, &cache}, onLayer});
    const Network::Traits traits = network->traits();
    if (languages.source.size() > traits.sourceVocabulary || languages.target.size() > traits.targetVocabulary)
        config.fail("the vocabulary has more pieces than the weights have rows");
    cache.save();
    onLayer(1, 1);

    const ModelInfo info{.architecture = architecture.name,
                         .fingerprint = fingerprint,
                         .from = languages.from.code,
                         .to = languages.to.code,
                         .sources = languages.from.offered,
                         .targets = languages.to.offered,
                         .layers = traits.layers,
                         .heads = traits.heads,
                         .prompt = languages.wording,
                         .slow = traits.large};
    return std::make_shared<LoadedModel>(info, std::move(languages),
                                         std::make_shared<Stepper>(std::move(pool), std::move(network)));
}

} // namespace beamscope
