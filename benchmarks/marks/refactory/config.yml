bareme: 10
devoirs:
  q1: [search]
  q3: [remove_extras]
