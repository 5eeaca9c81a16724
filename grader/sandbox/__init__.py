"""Run pupils' functions in a contained process that sees inputs and sends back plain data.

`session` is the way in. `process` starts and ends the worker, `watchdog` bounds it from outside, `access` says
what it may read, and `worker/` is what runs inside. `docs/securite.md` says what holds on each system.
"""
