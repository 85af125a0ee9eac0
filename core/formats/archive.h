#pragma once

#include "core/formats/xml.h"

#include <functional>
#include <memory>

struct zip;
struct zip_source;

namespace beamscope {

inline constexpr qint64 kMaxArchiveBytes = qint64{200} << 20;
inline constexpr int kMaxArchiveMembers = 10'000;

/// A ZIP archive in memory, of whose members some are edited. The others are never unpacked.
class Archive {
public:
    /// `kind` is what messages call the file, such as "a Word document". Throws Error.
    Archive(const SourceFile& file, const QString& kind);

    const QStringList& members() const { return members_; }

    /// Throws Error if the member is missing or damaged, or takes what has been unpacked past kMaxTextBytes.
    QByteArray read(const QString& member);
    void editXml(const QString& member, const std::function<void(Splice& file, const XmlNode& root)>& edit);

    /// The archive with its edits. Call it once.
    QByteArray finish();

private:
    Error damaged(const QString& cause) const;

    const SourceFile& file_;
    QString kind_;
    std::unique_ptr<zip_source, void (*)(zip_source*)> source_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    QStringList members_;
    QByteArrayList edited_; ///< libzip reads them when it closes
    qint64 unpacked_ = 0;
};

} // namespace beamscope
