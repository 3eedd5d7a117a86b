<ClaML version="2.0.0">
  <Meta name="lang" value="de"/><Title name="ICD-10-GM" version="2024"/>
  <ModifierClass code=".0" modifier="K_4" usage="dagger"><Rubric kind="preferred"><Label>Schwer</Label></Rubric></ModifierClass>
  <ModifierClass code=".9" modifier="K_4"><Rubric kind="preferred"><Label>Leicht</Label></Rubric></ModifierClass>
  <Class code="XV" kind="chapter"><SubClass code="O00-O08"/><Rubric kind="preferred"><Label>Kapitel</Label></Rubric></Class>
  <Class code="O00-O08" kind="block"><SuperClass code="XV"/><SubClass code="O03"/><SubClass code="O04"/><SubClass code="O05"/><ModifiedBy code="K_4"/></Class>
  <Class code="O03" kind="category">
    <Meta name="SexCode" value="W"/><Meta name="SexReject" value="M"/>
    <Meta name="AgeLow" value="j008"/><Meta name="AgeHigh" value="9999"/><Meta name="AgeReject" value="M"/>
    <SuperClass code="O00-O08"/>
    <Rubric kind="preferred"><Label>Abort</Label></Rubric>
    <Rubric kind="inclusion"><Label><Fragment>Fehlgeburt:</Fragment><Fragment>früh</Fragment></Label></Rubric>
    <Rubric kind="exclusion"><Label>Anderes<Reference class="in brackets">O04.-</Reference></Label></Rubric>
  </Class>
  <Class code="O04" kind="category"><Meta name="SexCode" value="W"/><Meta name="SexReject" value="K"/><SuperClass code="O00-O08"/><ExcludeModifier code="K_4"/></Class>
  <Class code="O05" kind="category"><SuperClass code="O00-O08"/><ModifiedBy code="K_4" all="false"><Meta name="usage" value="optional"/><ValidModifierClass code=".9"/></ModifiedBy></Class>
</ClaML>
