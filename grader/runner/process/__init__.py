"""The back end that gives each worker a contained process.

Outside the process, `backend` starts and ends it, `watchdog` bounds it, `access` says what it may
read, and `systems/` is what differs from one system to the next. Inside,
`child` puts up the `guards/`. `docs/securite.md` says what holds on each system.
"""
