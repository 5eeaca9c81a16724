"""Write an import into a pack.

writing     writes each exercise's YAML and correction
installing  adds them to the pack, once they are verified
editing     changes one thing in them later, for the teacher's page
"""
