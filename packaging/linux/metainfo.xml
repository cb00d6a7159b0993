<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>@IDENTIFIER@</id>
  <name>Pantheon Desktop</name>
  <summary>Run a tabletop campaign offline</summary>
  <developer_name>The Pantheon Desktop contributors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Pantheon Desktop is a campaign manager for tabletop game masters. It keeps heroes, nations and notes in one
      file on your own computer, runs your fights, and prints sheets for a real table.
    </p>
    <p>It knows the rules of Pantheon, AGON D6 and standing with the gods, and you can design sheets for any other game.</p>
  </description>
  <launchable type="desktop-id">pantheon-desktop.desktop</launchable>
  <provides>
    <binary>pantheon</binary>
    <binary>pantheon-desktop</binary>
    <mediatype>application/x-pantheon-campaign</mediatype>
  </provides>
  <branding>
    <color type="primary">#1f5673</color>
  </branding>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
