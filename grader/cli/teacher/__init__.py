"""The teacher's commands, which no kit holds.

A module with a French name is the command that is typed so, and its `run` is the way in. The other
modules hold what several commands share.
"""
