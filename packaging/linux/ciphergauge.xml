<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ciphergauge">
    <comment>File encrypted with CipherGauge</comment>
    <icon name="ciphergauge"/>
    <glob pattern="*.encrypted"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89CGauge\n"/>
    </magic>
  </mime-type>
</mime-info>
