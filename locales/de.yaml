# German compounds read best when they break at the joint (Einheiten-kosten, not Einheitenkos-ten).
format: 1
hyphenation:
  - Einheiten-kosten
  - Karten-effekte
  - Angriffs-tabelle
  - Angriffs-tabellen
  - Einkommens-phase
  - Diplomatie-phase
  - Intrigen-phase
  - Flotten-einheiten
  - Stadt-einkommen
  - Agrar-einkommen
  - Original-regeln
  - Nahkampf-angriff
  - Handels-abkommen
  - Belagerungs-gerät
  - Heuschrecken-plage
  - Baumwoll-schwemme
