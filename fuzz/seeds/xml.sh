# shellcheck shell=sh
reload2xml "$SAMPLE_GAME/general.reld" general.xml
cat > dialect.xml <<'END'
<?xml version="1.0"?>
<a xmlns:n="http://hamsterrepublic.com/ohrrpgce/RELOAD" id="7" say="&quot;é">text<!-- comment -->
  <b><n:ws> 007 </n:ws><c>-1.5e3</c></b>
  <r:_ r:name="two words" r:encoding="base64">YQBi</r:_>
  <r:_ r:utf8-name="日本"><r:ws r:type="utf8">日本&#13;</r:ws></r:_>
  <r:_ r:base64-name="AQI="><r:ws r:type="float">#nan</r:ws></r:_>
  <d><![CDATA[<&>]]></d>
</a>
END
xml2reload dialect.xml dialect.reld
printf '<?xml version="1.0" encoding="windows-1252"?><a>\353</a>' > declared.xml
