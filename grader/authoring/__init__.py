"""Compile a teacher's YAML and Python into banks of cases, and prove that they are sound.

Read a pack:
    schema          says what its YAML may hold
    documents       reads a YAML file, and names the line of a fault
    sources         reads its exercises and assignments
Run a correction:
    loading         loads the teacher's Python, which may loop
    reference       runs it as a worker runs a copy
    solutions       gives each case its answers
    known_mistakes  reads its wrong solutions, and their hints
Make cases:
    doctests        reads the teacher's examples
    written         makes cases of them
    words           defines what `entrees` may use
    assumptions     defines what `hypotheses` may say of them
    drawing         draws inputs with Hypothesis
    shrinking       looks for a smaller case that a copy fails
    scripts         writes drawn values as a session
    techniques      enlarges a call, to see how a copy's steps grow
Make and check banks:
    bank            builds one exercise's bank
    mutation        makes small wrong versions of the reference
    soundness       finds the flaws that would make marks wrong
    compiling       keeps all the banks in step with their sources
    verifying       reviews an exercise, for `grader verifier`
    subjects        builds the bank of a subject's question, from the subject's own calls
    questions       lists what is left for the teacher to say
    settling        keeps their answers

All that runs a pack's code does so behind a `boundary`, `inside` a contained process. `scaffold`
starts a new exercise.
"""
