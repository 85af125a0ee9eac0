<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.beamscope.Beamscope</id>
  <name>Beamscope</name>
  <summary>A translator that shows its work</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Beamscope runs translation models on your own computer, so your text never leaves it. It underlines what a
      translation left out or repeated, says why, and offers repairs that it has tried.
    </p>
    <p>It also shows the live beam search, attention and coverage, for teaching and for debugging models.</p>
  </description>
  <launchable type="desktop-id">beamscope.desktop</launchable>
  <provides>
    <binary>beamscope</binary>
    <mediatype>application/x-beamscope</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
