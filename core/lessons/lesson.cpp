#include "core/lessons/lesson.h"

#include "core/common/files.h"
#include "core/evaluation/run_spec.h"
#include "core/text/text_file.h"

#include <QDir>
#include <QJsonArray>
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
    } catch (const std::invalid_argument& fault) {
        throw UsageError(place + ": " + fault.what());
    }
}

/// A JSON object of a lesson. A key that it does not know is a fault, since it is most likely a typing error.
class LessonFields {
public:
    LessonFields(const QJsonValue& value, const QStringList& known) : object_(value.toObject()) {
        if (!value.isObject())
            throw UsageError(QString("It must be an object with the keys %1.").arg(known.join(", ")));
        for (const QString& key : object_.keys())
            if (!known.contains(key))
                throw UsageError(QString("\"%1\" is not one of the keys %2.").arg(key.left(40), known.join(", ")));
    }

    bool has(const QString& key) const { return object_.contains(key); }
    QJsonValue operator[](const QString& key) const { return object_[key]; }

    /// A string, or a list of them as paragraphs.
    QString text(const QString& key) const {
        QStringList paragraphs;
        for (const QJsonValue part : object_[key].isArray() ? object_[key].toArray() : QJsonArray{object_[key]})
            paragraphs << cleanText(part.toString()).trimmed();
        if (paragraphs.isEmpty() || paragraphs.contains(QString()) || paragraphs.join(' ').size() > kMaxLessonText)
            throw UsageError(QString("\"%1\" must be text of 1 to %2 characters.").arg(key).arg(kMaxLessonText));
        return paragraphs.join('\n');
    }

    QString textOr(const QString& key, const QString& preset = {}) const { return has(key) ? text(key) : preset; }

    int ordinalOr(const QString& key, int preset) const {
        if (has(key) && object_[key].toInt() < 1)
            throw UsageError(QString("\"%1\" must be a whole number from 1.").arg(key));
        return object_[key].toInt(preset);
    }

    QJsonArray list(const QString& key, int least = 1, int most = kMaxLessonItems) const {
        QJsonArray items = object_[key].toArray();
        if (items.size() < least || items.size() > most)
            throw UsageError(QString("\"%1\" must be a list of %2 to %3 items.").arg(key).arg(least).arg(most));
        return items;
    }

    QStringList names(const QString& key) const {
        static const QRegularExpression name(R"(^(?!(now|and|or|not|shown|shownStep)$)[A-Za-z]\w*\z)");
        QStringList keys = object_[key].toObject().keys();
        if (keys.isEmpty() || keys.size() > kMaxLessonItems)
            throw UsageError(QString("\"%1\" must be an object with 1 to %2 names.").arg(key).arg(kMaxLessonItems));
        for (const QString& each : keys)
            if (!name.match(each).hasMatch())
                throw UsageError(
                    QString("\"%1\" is reserved, or is not a name of letters and digits.").arg(each.left(40)));
        return keys;
    }

private:
    QJsonObject object_;
};

QString oneOf(const QString& name, const QStringList& known, const QString& kind) {
    if (!known.contains(name))
        throw UsageError(QString("There is no %1 \"%2\"; there are %3.").arg(kind, name.left(40), known.join(", ")));
    return name;
}

LessonSentence readLessonSentence(const QJsonValue& value) {
    const LessonFields fields(value, {"text", "meaning", "words"});
    LessonSentence sentence{fields.text("text"), fields.textOr("meaning")};
    for (const QJsonValue word : fields.has("words") ? fields.list("words") : QJsonArray()) {
        const Gloss gloss{cleanText(word[0].toString()), word[1].toString(), word[2].toString()};
        if (word.toArray().size() != 3 || gloss.word.isEmpty() || !sentence.text.contains(gloss.word))
            throw UsageError("Each of \"words\" must be [a word of the text, its reading, its meaning].");
        sentence.words.push_back(gloss);
    }
    return sentence;
}

LessonSearch readLessonSearch(const QJsonValue& value, const QStringList& sentences) {
    const LessonFields fields(value, {"sentence", "settings", "translation"});
    // Not the model's tuned values: a lesson must not change when somebody tunes.
    const auto fixed = [](const Scoring& scoring) { return SearchOptions{.scoring = scoring}; };
    return {oneOf(fields.text("sentence"), sentences, "sentence"), parseSpec(fields.text("settings"), fixed),
            fields.textOr("translation")};
}

Scene readScene(const Lesson& lesson, const QJsonValue& value, const QStringList& searches) {
    const LessonFields fields(value.isString() ? QJsonObject{{"search", value}} : value, {"search", "step", "rank"});
    const QString search = oneOf(fields.text("search"), searches, "search");
    if (!lesson.searches.at(search).translation.isEmpty())
        throw UsageError(QString("\"%1\" scores a given translation, so it cannot be shown as a search.").arg(search));
    return {search, fields.ordinalOr("step", 0), fields.ordinalOr("rank", 1)};
}

LessonStep readLessonStep(const Lesson& lesson, const QJsonValue& value, const QStringList& searches) {
    const LessonFields fields(
        value, {"title", "text", "show", "views", "watch", "do", "until", "ask", "choices", "outcome", "then"});
    const auto scene = [&](const QString& key) {
        return inLessonPart('"' + key + '"', [&] { return readScene(lesson, fields[key], searches); });
    };
    LessonStep step{.title = fields.text("title"), .scene = scene("show")};
    const QStringList names = searches + QStringList{"now"};
    const auto prose = [&](const LessonFields& from, const QString& key) {
        const QString text = from.text(key);
        return inLessonPart('"' + key + '"',
                            [&] { return Prose::parse(text, names, lesson.sentenceOf(step.scene).words); });
    };
    step.text = prose(fields, "text");
    for (const QJsonValue view : fields.list("views"))
        step.views << oneOf(view.toString(), kLessonViews, "view");
    step.watch = oneOf(fields.text("watch"), step.views, "shown view");

    const bool doing = fields.has("do");
    if (doing == fields.has("ask") || fields.has(doing ? "choices" : "until"))
        throw UsageError(R"(A step needs either "do" with "until", or "ask" with "choices".)");
    LessonTask& task = step.task;
    task.prompt = prose(fields, doing ? "do" : "ask");
    task.explanation = prose(fields, "then");
    task.outcome = doing || fields.has("outcome") ? scene("outcome") : step.scene;
    if (&lesson.sentenceOf(task.outcome) != &lesson.sentenceOf(step.scene))
        throw UsageError(R"("show" and "outcome" must be searches of the same sentence.)");
    if (doing)
        task.until = Expression::parseCondition(fields.text("until"), names);
    for (const QJsonValue item : doing ? QJsonArray() : fields.list("choices", 2, 6)) {
        task.choices.push_back(inLessonPart(QString("choice %1").arg(task.choices.size() + 1), [&] {
            const LessonFields choice(item, {"text", "if"});
            return LessonChoice{prose(choice, "text"), Expression::parseCondition(choice.text("if"), names)};
        }));
    }
    return step;
}

Lesson readWholeLesson(const QJsonObject& object) {
    const LessonFields fields(object,
                              {"title", "summary", "credit", "model", "attention", "sentences", "searches", "steps"});
    Lesson lesson{.title = fields.text("title"),
                  .summary = fields.textOr("summary"),
                  .credit = fields.textOr("credit"),
                  .model = fields.textOr("model", "teaching")};
    if (fields.has("attention"))
        lesson.attention = AttentionChoice::parse(fields.text("attention"));
    const QStringList sentences = fields.names("sentences");
    for (const QString& name : sentences)
        lesson.sentences[name] =
            inLessonPart("sentence " + name, [&] { return readLessonSentence(fields["sentences"][name]); });
    const QStringList searches = fields.names("searches");
    for (const QString& name : searches)
        lesson.searches[name] =
            inLessonPart("search " + name, [&] { return readLessonSearch(fields["searches"][name], sentences); });
    for (const QJsonValue step : fields.list("steps"))
        lesson.steps.push_back(inLessonPart(QString("step %1").arg(lesson.steps.size() + 1),
                                            [&] { return readLessonStep(lesson, step, searches); }));
    return lesson;
}

} // namespace

Lesson Lesson::read(const QString& path) {
    return fromJson(readJson(path, kMaxLessonBytes), path);
}

Lesson Lesson::fromJson(const QJsonObject& object, const QString& path) {
    try {
        Lesson lesson = readWholeLesson(object);
        lesson.path = path;
        return lesson;
    } catch (const std::invalid_argument& fault) {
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
