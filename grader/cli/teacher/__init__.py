"""The teacher's commands, a module each, named as the command is typed. A kit holds none."""
