<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="nsi-grader" version="1"
          xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
          xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="cours">
    <organization identifier="cours">
      <title>{{ title }}</title>
      <item identifier="exercices" identifierref="page">
        <title>{{ title }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{{ page }}">
      <file href="{{ page }}"/>
    </resource>
  </resources>
</manifest>
