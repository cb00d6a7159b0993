"""An app bundle in a disk image. Untried: see docs/development/packaging.md."""

import platform

from product import AUTHORS, DIST, FROZEN, ICONS, IDENTIFIER, MIME_TYPE, NAME, SLUG, VERSION, WORK, run

BUNDLE = f"{NAME}.app"
CAMPAIGN_TYPE = f"{IDENTIFIER}.campaign"
BUNDLE_OPTIONS = {
    "name": BUNDLE,
    "icon": str(ICONS / "icon.icns"),
    "bundle_identifier": IDENTIFIER,
    "version": VERSION,
    "info_plist": {
        "CFBundleVersion": VERSION,
        "NSHumanReadableCopyright": AUTHORS,
        "NSPrincipalClass": "NSApplication",
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": f"{NAME} campaign",
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "icon.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [CAMPAIGN_TYPE],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": CAMPAIGN_TYPE,
                "UTTypeDescription": f"{NAME} campaign",
                "UTTypeConformsTo": ["public.database", "public.data"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": ["pantheon"],
                    "public.mime-type": [MIME_TYPE],
                },
            }
        ],
    },
}


def wrap() -> None:
    disk = WORK / "disk"
    run("ditto", FROZEN / BUNDLE, disk / BUNDLE)
    (disk / "Applications").symlink_to("/Applications")
    image = DIST / f"{SLUG}-{VERSION}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-volname", NAME, "-srcfolder", disk, "-format", "UDZO", image)
