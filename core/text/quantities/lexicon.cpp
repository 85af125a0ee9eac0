#include "core/text/quantities/lexicon.h"

#include "core/text/language.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>
#include <map>
#include <mutex>

namespace beamscope::quantities {
namespace {

/// In the order of Role.
const QStringList& roleKeys() {
    static const QStringList keys{
        "cardinal",   "ordinal",   "scale",  "moneyScale", "fraction",    "hint",          "joiner",        "point",
        "minus",      "belowZero", "vague",  "counter",    "idiom",       "ordinalPrefix", "ordinalSuffix", "unit",
        "unitBefore", "link",      "range",  "label",      "quantifier",  "month",         "weekday",       "dateLead",
        "dateField",  "hour",      "minute", "dayPeriod",  "clockBefore", "clockAfter",    "namedTime"};
    return keys;
}

QChar foldedLetter(QChar letter) {
    const char16_t code = letter.unicode();
    if (code < 0x80)
        return letter.isSpace() ? QChar(' ') : letter.toLower();
    if (letter.isDigit())
        return QChar('0' + letter.digitValue());
    if (letter.isSpace())
        return ' ';
    constexpr char16_t kToFullWidth = 0xFEE0;
    if (code > u'！' && code <= u'～' && code != u'，') // a full-width comma is never part of a number
        return QChar(code - kToFullWidth).toLower();
    static const QString from = QStringLiteral("‐‑−’ʼё٫٬￥");
    static const QString to = QStringLiteral("---''е.,¥");
    const qsizetype place = from.indexOf(letter.toLower());
    return place < 0 ? letter.toLower() : to[place];
}

/// A role's words are a list, or lists under the value or units that they stand for. "?" ends a doubtful word.
void addListedTerms(Lexicon& lexicon, Role role, const QJsonValue& listed) {
    const QJsonObject lists = listed.isObject() ? listed.toObject() : QJsonObject{{"0", listed}};
    for (auto list = lists.begin(); list != lists.end(); ++list) {
        Term term{.role = role, .value = list.key().toDouble()};
        if (role == Role::Unit || role == Role::UnitBefore)
            term.unit = unitsNamed(list.key());
        for (QString phrase : list->toVariant().toStringList()) {
            term.doubtful = phrase.endsWith('?');
            phrase.remove('?');
            term.brief = phrase.size() <= 3 && phrase[0].script() != QChar::Script_Han;
            term.capitals = phrase[0].isUpper() ? phrase : QString();
            lexicon.add(phrase, term);
        }
    }
}

bool inflects(Role role) {
    using enum Role;
    return role == Ordinal || role == Scale || role == Hint || role == Unit || role == Label || role == Month ||
           role == Weekday || role == Hour || role == NamedTime;
}

} // namespace

QString folded(const QString& text) {
    QString result(text.size(), Qt::Uninitialized);
    std::ranges::transform(text, result.begin(), foldedLetter);
    return result;
}

const Lexicon& Lexicon::of(const QString& language) {
    static std::mutex mutex;
    static std::map<QString, Lexicon> lexicons;
    const std::scoped_lock lock(mutex);
    return lexicons.try_emplace(language, language).first->second;
}

Lexicon::Lexicon(const QString& language) : formats(language), terms_(1) {
    const QJsonObject data = languageData(language, "quantities");
    for (const QString& ending : data["endings"].toVariant().toStringList())
        endings << folded(ending);
    decimalSeparator = formats.decimalSeparator();
    groupSeparator = formats.groupSeparator();
    separatorsVary = data["separatorsVary"].toBool();
    pairedYears = formats.spelled(1984, "%spellout-numbering-year") == formats.spelled(19) + ' ' + formats.spelled(84);
    timePattern = data["timePattern"].toString(formats.patternFor("jm"));
    twelveHours = data["twelveHours"].toBool(!timePattern.contains('H'));
    dayFirst = formats.patternFor("yMd").startsWith('d');

    // Of two terms that fit equally the earlier is taken, so the data overrules ICU.
    for (int role = 0; role < roleKeys().size(); ++role)
        addListedTerms(*this, static_cast<Role>(role), data[roleKeys()[role]]);
    addIcuTerms(*this);
}

void Lexicon::add(const QString& phrase, Term term) {
    QString key = folded(phrase).trimmed();
    if (key.isEmpty())
        return;
    insert(key, term);
    if (key.endsWith('.') && key.size() > 1) {
        term.capitals = term.capitals.left(key.size() - 1);
        insert(key.chopped(1), term);
    }
    if (!inflects(term.role) || term.brief || endings.isEmpty())
        return;
    term.stem = true;
    term.doubtful |= term.role == Role::Month || term.role == Role::Weekday; // "mais" is not a form of "mai"
    insert(key, term);
    for (const QString& ending : endings) {
        if (key.endsWith(ending) && key.size() - ending.size() >= 3) {
            Term shorter = term;
            shorter.capitals = term.capitals.left(key.size() - ending.size());
            insert(key.chopped(ending.size()), shorter);
        }
    }
}

void Lexicon::insert(const QString& key, const Term& term) {
    int node = 0;
    for (const QChar letter : key) {
        int& next = edges_[edge(node, letter)];
        if (next == 0) {
            next = static_cast<int>(terms_.size());
            terms_.emplace_back();
        }
        node = next;
    }
    std::vector<Term>& terms = terms_[node];
    const auto same = std::ranges::find_if(terms, [&term](const Term& other) {
        return other.role == term.role && other.stem == term.stem &&
               (other.unit.none() || other.capitals == term.capitals || other.capitals.isEmpty());
    });
    if (same == terms.end())
        terms.push_back(term);
    else
        same->unit |= term.unit;
}

} // namespace beamscope::quantities
