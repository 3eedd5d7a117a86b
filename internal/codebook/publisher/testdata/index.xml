<ICD10CM.index>
  <version>2024</version><title>Index to diseases</title>
  <letter><title>K</title>
    <mainTerm><title>Knock<nemod>(hard)</nemod> NEC</title><seeAlso>Blow</seeAlso>
      <term level="1"><title>head</title><code>S06.9-</code><manif>F02.80</manif></term>
      <term level="1"><title>brain</title><seecat>S06</seecat></term>
    </mainTerm>
  </letter>
</ICD10CM.index>
