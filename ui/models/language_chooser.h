#pragma once

#include "core/storage/routes.h"
#include "ui/session.h"

#include <QTimer>

namespace beamscope {

class Banner;

/// The key in QSettings for whether From was last left on "Detect language".
inline constexpr const char* kDetectSetting = "detectLanguage";

/// Turns the two languages that the user wants into a model. What is on the computer is opened at once; a download is
/// offered in the banner, with its size and licence.
class LanguageChooser : public QObject {
    Q_OBJECT
public:
    LanguageChooser(Session& session, Banner& banner, QObject* parent);

    /// The wanted languages. They differ from the session's while a model is on offer or on its way.
    const QString& from() const { return from_; }
    const QString& to() const { return to_; }
    /// Whether the open model is for the wanted languages.
    bool satisfied() const;
    bool detecting() const { return detecting_; }

    void setDetecting(bool on);
    /// Choosing one side's language for the other turns the pair round.
    void setFrom(const QString& language);
    void setTo(const QString& language);
    void choose(const QString& from, const QString& to, Session::Adjust adjust = {});
    /// Turns the pair round, and has the translation become the source.
    void swap();
    /// Offers the download for a pair, after the sentence `reason`.
    void offer(const QString& from, const QString& to, const QString& reason);

signals:
    void changed();
    void modelsRequested();

private:
    void openWanted(const QString& reason = {});
    void open(const QString& route, const QString& from, const QString& to);
    void detect();
    void adoptEngine();
    void goOnAfterRefusal();

    Session& session_;
    Banner& banner_;
    QString from_;
    QString to_;
    bool detecting_ = false;
    bool swapping_ = false;
    Session::Adjust adjust_;
    QString sample_;
    QTimer pause_;    ///< in the typing
    QString opening_; ///< the route that this chooser asked for
    std::map<std::pair<QString, QString>, QString>
        used_; ///< the last route for each pair, which may be the user's pick
};

} // namespace beamscope
