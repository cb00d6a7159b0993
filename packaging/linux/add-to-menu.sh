#!/bin/sh
# Puts Pantheon Desktop in your menu, and lets a double click open a campaign. Run it again if you move this folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=applications/pantheon-desktop.desktop
mkdir -p "$share/applications"
cp -R "$here/share/icons" "$here/share/mime" "$share"
{
    grep -v '^Exec=' "$here/share/$entry"
    printf 'Exec="%s/pantheon-desktop" %%f\n' "$here"
} >"$share/$entry"
update-mime-database "$share/mime"
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "Pantheon Desktop is now in your menu."
