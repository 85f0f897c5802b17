"""What Info.plist says, however the application is built."""

import plistlib
from pathlib import Path

from bundling.macos import macho
from bundling.release import FOLDER, VERSION, WINDOWED

APP = f"{FOLDER}.app"
IDENTIFIER = "org.ciphergauge.CipherGauge"
ICON = "icon.icns"

_ENCRYPTED = "org.ciphergauge.encrypted"

CONTENTS = {
    "CFBundleInfoDictionaryVersion": "6.0",
    "CFBundlePackageType": "APPL",
    "CFBundleIdentifier": IDENTIFIER,
    "CFBundleName": FOLDER,
    "CFBundleDisplayName": FOLDER,
    "CFBundleExecutable": WINDOWED,
    "CFBundleIconFile": ICON,
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "CipherGauge encrypted file",
            "CFBundleTypeIconFile": ICON,
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_ENCRYPTED],
        },
        # So that anything can be dropped on the icon, or sent with Open With.
        {
            "CFBundleTypeName": "Any file or folder",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": ["public.data", "public.folder"],
        },
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _ENCRYPTED,
            "UTTypeDescription": "CipherGauge encrypted file",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["encrypted"]},
        }
    ],
}


def write_info(app: Path) -> None:
    """The minimum system is the highest that any binary asks for: the tags of Qt's wheels understate it."""
    major, minor = max(macho.read(path).least_system for path in macho.files_in(app))
    contents = {**CONTENTS, "LSMinimumSystemVersion": f"{major}.{minor}"}
    (app / "Contents" / "Info.plist").write_bytes(plistlib.dumps(contents))
