#include "core/lessons/lesson.h"

#include "core/common/files.h"
#include "core/evaluation/run_spec.h"
#include "core/text/checked_json.h"
#include "core/text/text_file.h"

#include <QDir>
#include <QRegularExpression>

namespace beamscope {
namespace {

constexpr qint64 kMaxLessonBytes = 256 << 10;
constexpr int kMaxLessonItems = 60;
constexpr int kMaxLessonText = 4000;

/// Reads one part of a file, and says which if that fails.
template <typename Read>
auto inLessonPart(const QString& place, const Read& read) {
    try {
        return read();
    } catch (const std::exception& fault) {
        throw Error(place + ": " + fault.what());
    }
}

/// A string, or a list of them as paragraphs.
QString lessonText(const CheckedJson& json) {
    QStringList paragraphs;
    for (const CheckedJson& part : json.value().isArray() ? json.items(1) : std::vector{json})
        paragraphs << cleanText(part.text()).trimmed();
    if (paragraphs.contains(QString()) || paragraphs.join(' ').size() > kMaxLessonText)
        json.refuse(QString("text of 1 to %1 characters").arg(kMaxLessonText));
    return paragraphs.join('\n');
}

QString lessonTextOr(const CheckedJson& json, const QString& preset = {}) {
    return json.isNull() ? preset : lessonText(json);
}

std::optional<AttentionChoice> lessonAttention(const CheckedJson& json) {
    return json.isNull() ? std::nullopt : std::optional(AttentionChoice::parse(lessonText(json)));
}

/// The keys of an object, which conditions may then use.
QStringList lessonNames(const CheckedJson& json) {
    static const QRegularExpression name(R"(^(?!(now|and|or|not|shown|shownStep)$)[A-Za-z]\w*\z)");
    QStringList keys = json.keys();
    if (keys.isEmpty() || keys.size() > kMaxLessonItems)
        json.refuse(QString("an object with 1 to %1 names").arg(kMaxLessonItems));
    for (const QString& key : keys)
        if (!name.match(key).hasMatch())
            throw Error(QString("\"%1\" is reserved, or is not a name of letters and digits.").arg(key.left(40)));
    return keys;
}

QString oneOf(const CheckedJson& json, const QStringList& known, const QString& kind) {
    QString name = lessonText(json);
    if (!known.contains(name))
        throw Error(QString("There is no %1 \"%2\"; there are %3.").arg(kind, name.left(40), known.join(", ")));
    return name;
}

LessonSentence readLessonSentence(const CheckedJson& json) {
    json.allowOnly({"text", "meaning", "words"});
    LessonSentence sentence{lessonText(json["text"]), lessonTextOr(json["meaning"])};
    for (const CheckedJson& word :
         json.has("words") ? json["words"].items(1, kMaxLessonItems) : std::vector<CheckedJson>()) {
        const std::vector<CheckedJson> parts = word.items(3, 3);
        sentence.words.push_back({lessonText(parts[0]), parts[1].text(), parts[2].text()});
        if (!sentence.text.contains(sentence.words.back().word))
            word.refuse("lists of a word of the text, its reading and its meaning");
    }
    return sentence;
}

LessonSearch readLessonSearch(const CheckedJson& json, const QStringList& sentences) {
    json.allowOnly({"sentence", "settings", "translation", "attention"});
    // Not the model's tuned values: a lesson must not change when somebody tunes.
    const auto fixed = [](const Scoring& scoring) { return SearchOptions{.scoring = scoring}; };
    return {oneOf(json["sentence"], sentences, "sentence"), parseSpec(lessonText(json["settings"]), fixed),
            lessonTextOr(json["translation"]), lessonAttention(json["attention"])};
}

Scene readScene(const Lesson& lesson, const QJsonValue& value, const QStringList& searches) {
    const CheckedJson json(value.isString() ? QJsonObject{{"search", value}} : value);
    json.allowOnly({"search", "step", "rank", "beside"});
    const QString search = oneOf(json["search"], searches, "search");
    if (!lesson.searches.at(search).translation.isEmpty())
        throw Error(QString("\"%1\" scores a given translation, so it cannot be shown as a search.").arg(search));
    const QString beside = json.has("beside") ? oneOf(json["beside"], searches, "search") : QString();
    if (!beside.isEmpty() && (lesson.searches.at(beside).translation.isEmpty() ||
                              lesson.searches.at(beside).sentence != lesson.searches.at(search).sentence))
        json["beside"].refuse("a search with a given translation of the same sentence");
    return {search, json.has("step") ? json["step"].integer(1, kMaxOutputTokens) : 0,
            json.has("rank") ? json["rank"].integer(1, kMaxBeam) : 1, beside};
}

LessonStep readLessonStep(const Lesson& lesson, const CheckedJson& json, const QStringList& searches) {
    json.allowOnly({"title", "text", "show", "views", "watch", "do", "until", "ask", "choices", "outcome", "then"});
    const auto scene = [&](const QString& key) {
        return inLessonPart('"' + key + '"', [&] { return readScene(lesson, json[key].value(), searches); });
    };
    LessonStep step{.title = lessonText(json["title"]), .scene = scene("show")};
    const QStringList names = searches + QStringList{"now"};
    const auto prose = [&](const CheckedJson& from, const QString& key) {
        const QString text = lessonText(from[key]);
        return inLessonPart('"' + key + '"',
                            [&] { return Prose::parse(text, names, lesson.sentenceOf(step.scene).words); });
    };
    step.text = prose(json, "text");
    for (const CheckedJson& view : json["views"].items(1, kMaxLessonItems))
        step.views << oneOf(view, kLessonViews, "view");
    step.watch = oneOf(json["watch"], step.views, "shown view");

    const bool doing = json.has("do");
    if (doing == json.has("ask") || json.has(doing ? "choices" : "until"))
        throw Error(R"(A step needs either "do" with "until", or "ask" with "choices".)");
    LessonTask& task = step.task;
    task.prompt = prose(json, doing ? "do" : "ask");
    task.explanation = prose(json, "then");
    task.outcome = doing || json.has("outcome") ? scene("outcome") : step.scene;
    if (&lesson.sentenceOf(task.outcome) != &lesson.sentenceOf(step.scene))
        throw Error(R"("show" and "outcome" must be searches of the same sentence.)");
    if (doing)
        task.until = Expression::parseCondition(lessonText(json["until"]), names);
    for (const CheckedJson& item : doing ? std::vector<CheckedJson>() : json["choices"].items(2, 6)) {
        task.choices.push_back(inLessonPart(QString("choice %1").arg(task.choices.size() + 1), [&] {
            const CheckedJson choice = CheckedJson(item.value()).allowOnly({"text", "if"});
            return LessonChoice{prose(choice, "text"), Expression::parseCondition(lessonText(choice["if"]), names)};
        }));
    }
    return step;
}

/// Each part is read as a document of its own, since messages name it by its place and not by its path.
Lesson readWholeLesson(const CheckedJson& json) {
    json.allowOnly({"title", "summary", "credit", "model", "attention", "sentences", "searches", "steps"});
    Lesson lesson{.title = lessonText(json["title"]),
                  .summary = lessonTextOr(json["summary"]),
                  .credit = lessonTextOr(json["credit"]),
                  .model = lessonTextOr(json["model"], "teaching"),
                  .attention = lessonAttention(json["attention"])};
    const QStringList sentences = lessonNames(json["sentences"]);
    for (const QString& name : sentences)
        lesson.sentences[name] = inLessonPart(
            "sentence " + name, [&] { return readLessonSentence(CheckedJson(json["sentences"][name].value())); });
    const QStringList searches = lessonNames(json["searches"]);
    for (const QString& name : searches)
        lesson.searches[name] = inLessonPart(
            "search " + name, [&] { return readLessonSearch(CheckedJson(json["searches"][name].value()), sentences); });
    for (const CheckedJson& step : json["steps"].items(1, kMaxLessonItems))
        lesson.steps.push_back(inLessonPart(QString("step %1").arg(lesson.steps.size() + 1), [&] {
            return readLessonStep(lesson, CheckedJson(step.value()), searches);
        }));
    return lesson;
}

} // namespace

Lesson Lesson::read(const QString& path) {
    return fromJson(readJson(path, kMaxLessonBytes), path);
}

Lesson Lesson::fromJson(const QJsonObject& object, const QString& path) {
    try {
        Lesson lesson = readWholeLesson(CheckedJson(object));
        lesson.path = path;
        return lesson;
    } catch (const std::exception& fault) {
        throw Error(QString("%1 is not a valid lesson: %2").arg(path, fault.what()));
    }
}

QString lessonFolder() {
    return dataFolder() + "/lessons";
}

QStringList lessonPaths() {
    QStringList paths;
    for (const QString& folder : {QString(":/lessons"), lessonFolder()})
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Name))
            paths << file.filePath();
    return paths;
}

} // namespace beamscope
