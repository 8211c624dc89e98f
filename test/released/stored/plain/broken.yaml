cards:
  - name: Axe
    count: many
