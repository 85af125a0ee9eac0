<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-beamscope">
    <comment>Beamscope case</comment>
    <sub-class-of type="application/json"/>
    <icon name="beamscope"/>
    <glob pattern="*.beamscope"/>
  </mime-type>
</mime-info>
