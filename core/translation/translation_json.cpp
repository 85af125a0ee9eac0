#include "core/translation/translation_json.h"

#include "core/model/model_settings.h"

#include <climits>

namespace beamscope {
namespace {

const QStringList kMaskingNames{"stand-ins", "numbers", "lifted", "values", "corrected", "none"};

QJsonArray causeJson(const Cause& cause) {
    return QJsonArray::fromStringList(QStringList{cause.code} + cause.values);
}

QStringList textsFrom(const CheckedJson& json, qsizetype least = 0) {
    QStringList texts;
    for (const CheckedJson& item : json.items(least))
        texts << item.text();
    return texts;
}

/// Version 1 stored a `reason` in English, which is shown as it is.
Cause causeOf(const CheckedJson& json) {
    if (json["cause"].isNull())
        return {"stored", {json["reason"].text()}};
    const QStringList texts = textsFrom(json["cause"], 1);
    return {texts.front(), texts.mid(1)};
}

FindingKind kindFrom(const CheckedJson& json) {
    const std::optional<FindingKind> kind = findingKindNamed(json.text());
    if (!kind)
        json.refuse("a kind of finding");
    return *kind;
}

Masking maskingFrom(const CheckedJson& json) {
    const qsizetype masking = kMaskingNames.indexOf(json.text());
    if (masking < 0)
        json.refuse("one of " + kMaskingNames.join(", "));
    return static_cast<Masking>(masking);
}

QJsonObject passageJson(const Passage& passage) {
    const Request& request = passage.request;
    QJsonArray prefix;
    for (const Token token : request.steering.prefix)
        prefix << token;
    QJsonArray terms;
    for (const Term& term : request.steering.terms)
        terms.append(QJsonArray{term.source, term.target});
    QJsonArray before;
    for (qsizetype i = 0; i < request.steering.context.sources.size(); ++i)
        before.append(QJsonArray{request.steering.context.sources[i], request.steering.context.targets[i]});
    return {{"source", toJson(passage.source)},
            {"target", toJson(passage.target)},
            {"model_source", passage.modelSource},
            {"model_output", passage.modelTarget},
            {"search", toJson(request.options)},
            {"masking", kMaskingNames[static_cast<int>(request.masking)]},
            {"context", request.leadIn},
            {"sentences_before", before},
            {"prefix", prefix},
            {"bans", QJsonArray::fromStringList(request.steering.bans)},
            {"terms", terms},
            {"no_repeats", request.steering.noRepeats},
            {"only_text", request.steering.onlyText}};
}

Passage passageFrom(const CheckedJson& json, const Review& review) {
    Request request{
        searchOptionsFromJson(json["search"].object()),
        {.bans = textsFrom(json["bans"]), .noRepeats = json["no_repeats"].flag(), .onlyText = json["only_text"].flag()},
        maskingFrom(json["masking"]),
        json["context"].text()};
    for (const CheckedJson& token : json["prefix"].items(0, kMaxOutputTokens))
        request.steering.prefix.push_back(token.integer(0, INT_MAX));
    for (const CheckedJson& term : json["terms"].items()) {
        const std::vector<CheckedJson> sides = term.items(2, 2);
        request.steering.terms.push_back({sides[0].text(), sides[1].text()});
    }
    for (const CheckedJson& pair :
         json.has("sentences_before") ? json["sentences_before"].items(0, kMostContext) : std::vector<CheckedJson>()) {
        const std::vector<CheckedJson> sides = pair.items(2, 2);
        request.steering.context.add(sides[0].text(), sides[1].text(), kMostContext);
    }
    return {json["source"].span(review.source.size()), json["target"].span(review.target.size()), std::move(request),
            json["model_source"].text(), json["model_output"].text()};
}

/// The fields that both versions have. A word's risk is the last of its fields.
Translation reviewedFrom(const CheckedJson& json) {
    Translation translation{{.source = json["source"].text(), .target = json["translation"].text()}};
    Review& review = translation.review;
    if (review.target.contains('\r'))
        json["translation"].refuse("one line");
    const qsizetype sourceLength = review.source.size();
    const qsizetype targetLength = review.target.size();
    for (const CheckedJson& word : json["source_words"].items()) {
        const std::vector<CheckedJson> fields = word.items(3, 4);
        review.sourceWords.push_back({fields[0].span(sourceLength),
                                      fields.size() == 4 ? fields[1].span(targetLength) : Span(),
                                      static_cast<float>(fields[fields.size() - 2].number(0, 1e6)),
                                      static_cast<float>(fields.back().number(0, 1))});
    }
    for (const CheckedJson& word : json["target_words"].items()) {
        const std::vector<CheckedJson> fields = word.items(3, 4);
        review.targetWords.push_back({fields[0].span(targetLength), fields[1].span(sourceLength),
                                      static_cast<float>(fields.back().number(0, 1))});
    }
    for (const CheckedJson& finding : json["findings"].items()) {
        const bool inSource = finding["in_source"].flag();
        review.findings.push_back({kindFrom(finding["kind"]), inSource,
                                   finding["span"].span(inSource ? sourceLength : targetLength), causeOf(finding),
                                   finding["confidence"].number(0, 1)});
    }
    for (const CheckedJson& repair : json["repairs"].items())
        translation.mends.push_back({repair["span"].span(targetLength), causeOf(repair)});
    return translation;
}

} // namespace

QJsonObject storedJson(const Translation& translation) {
    const Review& review = translation.review;
    QJsonArray sourceWords;
    for (const SourceWord& word : review.sourceWords)
        sourceWords.append(
            QJsonArray{toJson(word.span), toJson(word.target), shortest(word.coverage), shortest(word.omissionRisk)});
    QJsonArray targetWords;
    for (const TargetWord& word : review.targetWords)
        targetWords.append(
            QJsonArray{toJson(word.span), toJson(word.source), shortest(word.doubt), shortest(word.additionRisk)});
    QJsonArray findings;
    for (const Finding& finding : review.findings)
        findings << QJsonObject{{"kind", nameOf(finding.kind)},
                                {"in_source", finding.inSource},
                                {"span", toJson(finding.span)},
                                {"cause", causeJson(finding.cause)},
                                {"confidence", finding.confidence}};
    QJsonArray repairs;
    for (const Mend& mend : translation.mends)
        repairs << QJsonObject{{"span", toJson(mend.span)}, {"cause", causeJson(mend.cause)}};
    QJsonArray passages;
    for (const Passage& passage : translation.passages)
        passages << passageJson(passage);
    QJsonArray checked;
    for (const FindingKind kind : review.checked.kinds())
        checked << nameOf(kind);
    return {{"checked", checked},           {"remembered", translation.remembered},
            {"doubt", review.doubt},        {"source", review.source},
            {"translation", review.target}, {"source_words", sourceWords},
            {"target_words", targetWords},  {"findings", findings},
            {"repairs", repairs},           {"passages", passages}};
}

Translation storedTranslation(const CheckedJson& json) {
    Translation translation = reviewedFrom(json);
    translation.remembered = json["remembered"].flag();
    translation.review.doubt = json["doubt"].number(0, 1);
    for (const CheckedJson& kind : json["checked"].items())
        translation.review.checked.add(kindFrom(kind));
    for (auto word = translation.review.targetWords.begin(); const CheckedJson& fields : json["target_words"].items())
        (word++)->doubt = static_cast<float>(fields.items(4, 4)[2].number(0, 1));
    for (const CheckedJson& passage : json["passages"].items())
        translation.passages.push_back(passageFrom(passage, translation.review));
    return translation;
}

Translation translationOfVersion1(const CheckedJson& passages, const SearchOptions& options) {
    Translation whole;
    for (const CheckedJson& json : passages.items(1)) {
        Translation part = reviewedFrom(json);
        part.passages.push_back({spanOf(part.source()),
                                 spanOf(part.text()),
                                 {.options = options, .masking = maskingFrom(json["masking"])},
                                 json["model_source"].text(),
                                 json["model_output"].text()});
        whole.append(part);
    }
    return whole;
}

} // namespace beamscope
