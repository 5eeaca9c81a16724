correction:
  image: python:3.13-slim
  script:
    - python -m grader ci
  artifacts:
    when: always
    reports:
      junit: rapport.xml
