correction:
  image: python:3.13-slim
  script:
    - python -m grader ci
  artifacts:
    when: always
    reports:
      junit: rapport.xml

# Pour le professeur. Publie le dossier site/, écrit par « grader site », avec GitLab Pages.
pages:
  image: python:3.13-slim
  needs: []
  script:
    - cp -r site public
  artifacts:
    paths: [public]
  rules:
    - exists: [site/.page-des-eleves.json]
      when: manual
      allow_failure: true
