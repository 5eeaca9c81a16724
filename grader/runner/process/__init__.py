"""The back end that gives each worker a contained process.

Outside the process:
- `backend` starts and ends it, or has the `nursery` fork it.
- `access` says what it is given, and what it may read.
- `watchdog` bounds its time and its disk.
- `system` is what differs from one system to the next.

Inside the process:
- `child` puts the guards up, and serves requests.
- `kernel` has Linux's guards: Landlock and seccomp.

`docs/securite.md` says what holds on each system.
"""
