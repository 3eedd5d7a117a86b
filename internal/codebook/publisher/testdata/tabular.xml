<?xml version="1.0" encoding="utf-8"?>
<ICD10CM.tabular>
  <version>2024</version>
  <chapter>
    <name>19</name><desc>Injuries (S00-T88)</desc>
    <section id="S00-T14">
      <desc>Wounds (S00-T14)</desc>
      <excludes2><note>burns (T20.- to T32.-)</note></excludes2>
      <diag>
        <name>S06</name><desc>Brain injury</desc>
        <useAdditionalCode><note>code to name:</note><note>a wound (S01.-, S02.1-S02.3)</note><note>lack of vitamin B12 or a T12 fracture, as in S06</note></useAdditionalCode>
        <sevenChrDef><extension char="A">first visit</extension><extension char="D">later visit</extension></sevenChrDef>
        <notes><note>7th character D does not apply to codes in S06 with 6th character 7.</note></notes>
        <diag><name>S06.1X7</name><desc>Fatal swelling</desc></diag>
        <diag><name>S06.9</name><desc>Other</desc><inclusionTerm><note>Knock on the head</note></inclusionTerm></diag>
      </diag>
    </section>
  </chapter>
</ICD10CM.tabular>
